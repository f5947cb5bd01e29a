// Package bind encodes and decodes tagged Go structs, by definitions that are loaded
// at run time. It runs the same interpreter as package packet, straight against the
// struct's memory. A type from "packetstruct gen --code" also brings straight-line code,
// which is used in place of the interpreter while the loaded definition is the same.
//
// # Tags
//
// A Go field takes part if it has a tag, and embedded structs count as their fields:
//
//	SessionID uint32      `packet:"session_id"`
//	Skin      [3]float32  `packet:"skin,below=562"`
//	SkinColor types.Color `packet:"skin,from=562"`
//
// One type serves every client version. A tag that only other versions have is not
// written, and is zeroed by decoding. Where a field's kind differs between versions,
// from and below pick the Go field, by the version at which the layout begins; the
// pair may be repeated. Wire fields that the type leaves out keep their defaults.
//
// Of several fields with one name, those before the last are name#1, name#2. In the
// cases of a Switch, the last is numbered too. A name that holds a comma stands in single quotes.
//
// # Types
//
//	integer, bool         an integer at least as wide, or bool
//	float, double         a float at least as wide; float64 also holds any Type2
//	strings, text         string
//	chars                 string, or an array of bytes
//	bytes, item           []byte
//	color, equipment      types.Color, types.Equipment
//	Size above 1          a Go array at least as long
//	substruct             a struct, or a pointer to one
//	array                 a slice of structs; for a constant count also a Go array
//	list of plain values  a slice of those
//	optional              a pointer, which is nil when the field is absent; a slice or []byte
//
// A field is optional under If="remaining", with a Presence, or if something announces it. The
// fields of an optional substruct need no pointers of their own if it is held by one.
// An optional slice tells nil from empty only where the field can be present and empty.
// A value that does not fit the other side is an error. The length of a slice sets
// its count while the array is present. A field with a Type2 takes the type that its
// selector picks, in both directions.
package bind

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Option changes how a codec reads and writes.
type Option struct{ apply func(*gobind.Options) }

// WithFlags turns on flags, for conditions such as IfFlagSet to test.
func WithFlags(names ...string) Option {
	return Option{func(o *gobind.Options) { o.Flags = append(o.Flags, names...) }}
}

// WithExcluded leaves fields out of writing and reading, in every row. A packet with
// an item can be decoded only without it.
func WithExcluded(names ...string) Option {
	return Option{func(o *gobind.Options) { o.Excluded = append(o.Excluded, names...) }}
}

// WithFloatColors makes each colour three floats on the wire.
func WithFloatColors() Option { return Option{func(o *gobind.Options) { o.FloatColors = true }} }

// WithInterpreter keeps a codec from using generated code, for comparing the two.
func WithInterpreter() Option { return Option{func(o *gobind.Options) { o.Interpreted = true }} }

func collect(opts []Option) (options gobind.Options) {
	for _, o := range opts {
		if o.apply != nil {
			o.apply(&options)
		}
	}
	return options
}

// Codec turns a T into the bytes of one struct for one client version, and back. It
// is safe for concurrent use.
//
// A codec keeps the definition that it was made from, also after its builder is
// reloaded. [Codec.Stale] tells when that has happened, and [Codecs] follows reloads.
// The zero value has no definition: it is stale, and writing or reading with it is an error.
type Codec[T any] struct {
	bound      *gobind.Codec
	skipped    []string
	definition *schema.Struct
	client     types.Version
	store      *catalog.Store
}

// New returns the codec of a struct for a client version. Its error lists every
// way in which T does not fit, each as a *packet.FieldError.
func New[T any](sb *builder.StructBuilder, name string, client types.Version, opts ...Option) (*Codec[T], error) {
	if sb == nil {
		return nil, errNoBuilder
	}
	store := private.Of(sb)
	set := store.Current()
	variant, err := set.Find(name, client)
	if err != nil {
		return nil, err
	}
	return newCodec[T](store, variant, set.Options.Wrap(client), collect(opts))
}

func newCodec[T any](store *catalog.Store, variant *catalog.Variant, client types.Version, options gobind.Options) (*Codec[T], error) {
	source, hasCode := any(new(T)).(hasCode[T])
	options.Plans = hasCode && !options.Interpreted
	bound, skipped, err := gobind.New(reflect.TypeFor[T](), variant, options)
	if err != nil {
		return nil, err
	}
	c := &Codec[T]{bound: bound, skipped: skipped, definition: variant.Struct, client: client, store: store}
	if options.Plans {
		bound.Generated, bound.Plan = findCode(source.GeneratedCode(), bound.Plan, variant.Template().Limits), nil
	}
	return c, nil
}

var errNoBuilder = errors.New("bind: there is no builder")

// def returns the definition, which is empty for a zero codec.
func (c *Codec[T]) def() *schema.Struct {
	if c == nil || c.definition == nil {
		return new(schema.Struct)
	}
	return c.definition
}

// Append appends the bytes of v to dst, as packet.PacketStruct.AppendTo does. After
// an error it returns dst as it was.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	if c == nil {
		return dst, gobind.ErrNoCodec
	}
	// The code was assembled for T, which is what makes the pointer safe to pass.
	return c.bound.Append(dst, unsafe.Pointer(v))
}

// Decode fills the tagged fields of v from data, which it does not keep, and returns
// how many bytes it used. It reuses the memory of the slices and pointers that v
// already has. After an error, which is a *packet.DecodeError, v may hold a mix of
// old and new values.
func (c *Codec[T]) Decode(data []byte, v *T) (int, error) {
	if c == nil {
		return 0, gobind.ErrNoCodec
	}
	return c.bound.Decode(data, unsafe.Pointer(v), false)
}

// DecodeZeroCopy is like [Codec.Decode], but strings share the memory of data, which
// the caller must not change while any of them is in use.
func (c *Codec[T]) DecodeZeroCopy(data []byte, v *T) (int, error) {
	if c == nil {
		return 0, gobind.ErrNoCodec
	}
	return c.bound.Decode(data, unsafe.Pointer(v), true)
}

// Warnings lists what [Codec.Append] does with v without an error, though the caller may not
// expect it, as packet.PacketStruct.Warnings does. A zero value is never reported as left out.
func (c *Codec[T]) Warnings(v *T) []*packet.FieldError {
	if c == nil {
		return nil
	}
	return c.bound.Warnings(unsafe.Pointer(v))
}

// Version returns the version of the definition that was chosen.
func (c *Codec[T]) Version() types.Version { return c.def().Version }

// Skipped returns, sorted, the paths of the tagged fields that this version lacks,
// and of arrays that its definition never gives rows.
func (c *Codec[T]) Skipped() []string {
	if c == nil {
		return nil
	}
	return slices.Clone(c.skipped)
}

// Stale reports whether the builder would now choose another definition, because it
// has been reloaded or has loaded a better match.
func (c *Codec[T]) Stale() bool {
	if c == nil || c.store == nil {
		return true
	}
	variant, err := c.store.Current().Find(c.definition.Name, c.client)
	return err != nil || variant.Struct != c.definition
}

// Packet pairs a value with its codec, for the calls of packages eq2 and frame that
// take a packet.
func (c *Codec[T]) Packet(v *T) Packet[T] { return Packet[T]{c, v} }

// Packet is a value with its codec.
type Packet[T any] struct {
	codec *Codec[T]
	value *T
}

// AppendTo is [Codec.Append].
func (p Packet[T]) AppendTo(dst []byte) ([]byte, error) { return p.codec.Append(dst, p.value) }

// Name returns the name of the struct.
func (p Packet[T]) Name() string { return p.codec.def().Name }

// GetOpcodeName returns the definition's OpcodeName.
func (p Packet[T]) GetOpcodeName() string { return p.codec.def().OpcodeName }

// GetOpcodeType returns the definition's OpcodeType.
func (p Packet[T]) GetOpcodeType() string { return p.codec.def().OpcodeType }

// ClientVersion returns the version that the codec was asked for.
func (p Packet[T]) ClientVersion() types.Version {
	if p.codec == nil {
		return 0
	}
	return p.codec.client
}
