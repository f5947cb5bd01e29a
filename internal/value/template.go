package value

import (
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Mode says how forgiving an instance is.
type Mode uint8

// The modes, in the order of package packet, which describes them.
const (
	Standard Mode = iota
	Strict
	Lenient
)

// Template is what the instances of one layout in one builder have in common.
type Template struct {
	Layout *layout.Layout
	Mode   Mode
	Limits types.Limits
	// Versions yields the layouts of all versions of the struct, this one included. They may
	// lack the fields that have nothing to do with the name that is sought.
	Versions func(sought string) iter.Seq[*layout.Layout]

	blanks []interp.Rows // one fresh row of each body
	// passed holds for each body a number of rows that is known to be within the limits.
	passed []atomic.Int64

	encoder, decoder atomic.Pointer[interp.Program] // without any setting
	programs         atomic.Pointer[map[programKey]*interp.Program]
	assembling       sync.Mutex

	pool sync.Pool // of the instances that have been released

	misses    sync.Map
	missCount atomic.Int32
}

// NewTemplate makes a template. The versions function may be nil.
func NewTemplate(l *layout.Layout, versions func(string) iter.Seq[*layout.Layout], mode Mode, limits types.Limits) *Template {
	if versions == nil {
		versions = func(string) iter.Seq[*layout.Layout] { return slices.Values([]*layout.Layout{l}) }
	}
	t := &Template{Layout: l, Mode: mode, Limits: limits.WithDefaults(), Versions: versions}
	for _, body := range l.Bodies {
		t.blanks = append(t.blanks, interp.Blank(body))
	}
	t.passed = make([]atomic.Int64, len(l.Bodies))
	t.programs.Store(&map[programKey]*interp.Program{})
	return t
}

// programKey tells the programs of a template apart.
type programKey struct {
	lower.Options
	stepwise bool
}

// program returns the code for a key, which is assembled on first use.
func (t *Template) program(key programKey) *interp.Program {
	if p := (*t.programs.Load())[key]; p != nil {
		return p
	}
	t.assembling.Lock()
	defer t.assembling.Unlock()
	programs := maps.Clone(*t.programs.Load())
	if programs[key] == nil {
		programs[key] = interp.Assemble(lower.Program(t.Layout, key.Options), interp.Options{Limits: t.Limits, Stepwise: key.stepwise})
		t.programs.Store(&programs)
	}
	return programs[key]
}

// Encoder returns the code that writes an instance without settings.
func (t *Template) Encoder() *interp.Program {
	if t.encoder.Load() == nil {
		t.encoder.Store(t.program(programKey{}))
	}
	return t.encoder.Load()
}

// Decoder returns the code that reads into an instance without settings.
func (t *Template) Decoder() *interp.Program {
	if t.decoder.Load() == nil {
		t.decoder.Store(t.program(programKey{Options: lower.Options{Decoding: true}}))
	}
	return t.decoder.Load()
}
