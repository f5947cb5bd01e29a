package value

import (
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Shell is all that a public packet holds. An instance that is used again gets a new shell each
// time, so a pointer that was kept from an earlier use cannot reach it.
type Shell struct {
	// Serial and Image let a typed field reach the root in two loads.
	// Invariant: if Serial is that of a layout, Image points at a root image of that layout.
	Serial uint64
	Image  unsafe.Pointer

	in *Instance // nil in the zero value, and after Release
}

// released is the Serial of a shell whose instance has been handed back. No layout has it.
const released = 1 << 63

// Open returns the instance.
func (s *Shell) Open() *Instance {
	if s.in == nil {
		s.standIn()
	}
	return s.in
}

// Compiled returns the instance and its layout for a fast path. The layout is nil unless both are at hand.
func (s *Shell) Compiled() (*Instance, *layout.Layout) {
	if s.in == nil {
		return nil, nil
	}
	return s.in, s.in.layout
}

// standIn gives a shell an instance with no fields.
//
//go:noinline
func (s *Shell) standIn() {
	s.in = new(Instance)
	if s.Serial == released {
		s.in.Extras().released = true
	}
}

// holder is a pointer to a public type that holds a shell.
type holder[P any] interface {
	*P
	private.Linked[Shell]
}

// New returns a P that holds a fresh instance, which Release leaves alone.
func New[P any, H holder[P]](t *Template, client types.Version) *P {
	p, in := allocate[P](t)
	private.ShellOf(H(p)).hold(in, client)
	return p
}

func (s *Shell) hold(in *Instance, client types.Version) {
	in.client = client
	s.Serial, s.Image, s.in = in.layout.Serial, in.root.Image(), in
}

// allocate makes an empty P and a fresh instance. If that is small, they take a single allocation.
func allocate[P any](t *Template) (*P, *Instance) {
	type core struct {
		public P
		in     Instance
	}
	root := t.Layout.Root
	var c *core
	var texts []string
	var image []byte
	switch size := len(root.Image); {
	case size <= 48 && root.Texts <= 4:
		block := new(struct {
			core
			texts [4]string
			image [48]byte
		})
		c, texts, image = &block.core, block.texts[:root.Texts], block.image[:0]
	case size <= 64 && root.Texts <= 10:
		block := new(struct {
			core
			texts [10]string
			image [64]byte
		})
		c, texts, image = &block.core, block.texts[:root.Texts], block.image[:0]
	case size <= 192 && root.Texts <= 2:
		block := new(struct {
			core
			texts [2]string
			image [192]byte
		})
		c, texts, image = &block.core, block.texts[:root.Texts], block.image[:0]
	default:
		c, texts = new(core), make([]string, root.Texts)
	}
	in := &c.in
	in.template, in.layout = t, t.Layout
	image = append(image, root.Image...)
	in.root.Data, in.root.Texts, in.root.N = image, texts, 1
	if root.Slots > 0 {
		in.root.Slots = make([]interp.Rows, root.Slots)
	}
	return &c.public, in
}
