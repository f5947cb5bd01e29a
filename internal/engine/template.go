package engine

import (
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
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

// holder is a pointer to a public type that holds an instance.
type holder[P any] interface {
	*P
	private.Holder[Instance]
}

// New returns a P that holds a fresh instance. A small one takes a single allocation.
func New[P any, H holder[P]](t *Template, client types.Version) *P {
	root := t.Layout.Root
	var p *P
	var texts []string
	var image []byte
	switch size := len(root.Image); {
	case size <= 64 && root.Texts <= 4:
		block := new(struct {
			public P
			texts  [4]string
			image  [64]byte
		})
		p, texts, image = &block.public, block.texts[:root.Texts], block.image[:0]
	case size <= 64 && root.Texts <= 10:
		block := new(struct {
			public P
			texts  [10]string
			image  [64]byte
		})
		p, texts, image = &block.public, block.texts[:root.Texts], block.image[:0]
	case size <= 192 && root.Texts <= 2:
		block := new(struct {
			public P
			texts  [2]string
			image  [192]byte
		})
		p, texts, image = &block.public, block.texts[:root.Texts], block.image[:0]
	default:
		p, texts = new(P), make([]string, root.Texts)
	}
	in := private.Of[Instance](H(p))
	in.template, in.client = t, client
	in.root.Data, in.root.Texts, in.root.N = append(image, root.Image...), texts, 1
	if root.Slots > 0 {
		in.root.Slots = make([]Rows, root.Slots)
	}
	return p
}
