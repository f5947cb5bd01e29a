package engine

import (
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Mode says how forgiving an instance is.
type Mode uint8

// The modes. Package packet describes them.
const (
	Standard Mode = iota
	Strict
	Lenient
)

// Template is what the instances of one layout in one builder have in common.
type Template struct {
	*Program
	Layout *layout.Layout // that of the program, one step nearer
	Mode   Mode
	Limits types.Limits
	// Versions gives the layouts of all versions of the struct, this one included.
	Versions func() []*layout.Layout

	skips     sync.Map
	skipCount atomic.Int32
}

// NewTemplate makes a template. The versions function may be nil.
func NewTemplate(p *Program, versions func() []*layout.Layout, mode Mode, limits types.Limits) *Template {
	if versions == nil {
		versions = func() []*layout.Layout { return nil }
	}
	return &Template{Program: p, Layout: p.Layout, Mode: mode, Limits: limits.WithDefaults(), Versions: versions}
}

// maxSkips bounds the memory that names with row numbers in them can take.
const maxSkips = 1 << 16

// Skip returns the name that [Template.RememberSkip] stored under a key.
func (t *Template) Skip(key []byte) (name string, ok bool) {
	if t.skipCount.Load() > 0 {
		value, _ := t.skips.Load(alias(key))
		name, ok = value.(string)
	}
	return name, ok
}

// RememberSkip records that a request is for a field that only other versions have.
// Half of a real server's calls can be such, so they must not search each time.
func (t *Template) RememberSkip(key []byte, name string) {
	if t.skipCount.Load() < maxSkips {
		t.skips.Store(string(key), name)
		t.skipCount.Add(1)
	}
}

// New returns a fresh instance. A small one takes a single allocation.
func (t *Template) New(client types.Version) *Instance {
	root := t.Layout.Root
	var in *Instance
	switch size := len(root.Image); {
	case size <= 64 && root.Texts <= 4:
		block := new(struct {
			Instance
			texts [4]string
			image [64]byte
		})
		in, block.root.Texts, block.root.Data = &block.Instance, block.texts[:root.Texts], block.image[:size]
	case size <= 64 && root.Texts <= 10:
		block := new(struct {
			Instance
			texts [10]string
			image [64]byte
		})
		in, block.root.Texts, block.root.Data = &block.Instance, block.texts[:root.Texts], block.image[:size]
	case size <= 192 && root.Texts <= 2:
		block := new(struct {
			Instance
			texts [2]string
			image [192]byte
		})
		in, block.root.Texts, block.root.Data = &block.Instance, block.texts[:root.Texts], block.image[:size]
	default:
		in = &Instance{root: Rows{Texts: make([]string, root.Texts), Data: append([]byte(nil), root.Image...)}}
		in.finish(t, client)
		return in
	}
	copy(in.root.Data, root.Image)
	in.finish(t, client)
	return in
}

func (in *Instance) finish(t *Template, client types.Version) {
	in.template, in.client, in.root.N = t, client, 1
	if slots := t.Layout.Root.Slots; slots > 0 {
		in.root.Slots = make([]Rows, slots)
	}
}
