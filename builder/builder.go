// Package builder loads XML packet definitions and hands out packets for a client version.
//
// Load definitions once with [StructBuilder.Load], then call [StructBuilder.GetStruct]
// for each packet, from any number of goroutines.
package builder

import (
	"io"
	"io/fs"

	"golang.org/x/text/encoding"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/lint"
	"git.sharkk.net/eq2go/packetstruct/internal/define/loader"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var (
	// ErrUnknownStruct means that no loaded struct has the name.
	ErrUnknownStruct = catalog.ErrUnknownStruct
	// ErrNoDefinition means that every version of the struct is above the client's.
	ErrNoDefinition = catalog.ErrNoDefinition
	// ErrLimit means that a file or a definition was refused for its size.
	ErrLimit = buffer.ErrLimit
)

// StructBuilder holds a set of definitions. The zero value is empty and has the
// default options. It must not be copied.
//
// All its methods are safe for concurrent use. A reader never waits for a load, and
// sees either all of it or none of it.
type StructBuilder struct{ definitions }

type definitions = private.Part[catalog.Store]

// Option is a setting for [NewStructBuilder].
type Option struct{ apply func(*catalog.Options) }

// WithWideVersions keeps plain version numbers whole. Without it they wrap at 65,536,
// as in the emulator, both in definitions and in requests. A Protocol can ask for the same
// with Versions="wide".
func WithWideVersions() Option {
	return Option{func(o *catalog.Options) { o.WideVersions = true }}
}

// WithMode sets how the builder's packets treat a caller's mistakes.
func WithMode(mode packet.Mode) Option {
	return Option{func(o *catalog.Options) { o.Mode = value.Mode(mode) }}
}

// WithLimits bounds what each of the builder's packets may cost.
func WithLimits(limits types.Limits) Option {
	return Option{func(o *catalog.Options) { o.Limits = limits }}
}

// WithBytesCodec registers a codec for the text, bytes and groups whose Codec attribute has a name.
func WithBytesCodec(name string, codec buffer.BytesCodec) Option {
	return withCodec(&schema.Codec{Name: name, Bytes: codec})
}

// WithIntegerCodec registers a codec for the integers whose Codec attribute has a name.
func WithIntegerCodec(name string, codec buffer.IntegerCodec) Option {
	return withCodec(&schema.Codec{Name: name, Integer: codec})
}

func withCodec(c *schema.Codec) Option {
	return Option{func(o *catalog.Options) {
		if o.Codecs == nil {
			o.Codecs = map[string]*schema.Codec{}
		}
		o.Codecs[c.Name] = c
	}}
}

// WithEncoding lets the Encoding attribute name an encoding of golang.org/x/text, such as
// japanese.ShiftJIS. The name matches in any letter case, and with or without dashes, underscores
// and spaces. It cannot replace an encoding that is built in. A nil encoding registers nothing.
func WithEncoding(name string, e encoding.Encoding) Option {
	return Option{func(o *catalog.Options) {
		if o.Charsets == nil {
			o.Charsets = map[string]*schema.Charset{}
		}
		if e != nil {
			o.Charsets[catalog.CharsetKey(name)] = &schema.Charset{Name: name, Encoding: e}
		}
	}}
}

// NewStructBuilder returns a builder with no definitions.
func NewStructBuilder(opts ...Option) *StructBuilder {
	var options catalog.Options
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&options)
		}
	}
	sb := new(StructBuilder)
	sb.store().Configure(options)
	return sb
}

func (sb *StructBuilder) store() *catalog.Store { return private.Own(&sb.definitions) }

// Load adds the definitions of the sources, in order: a struct sees only the
// substructs loaded before it.
//
// If any source has an error, nothing is added and the result is a [*LoadError].
// Warnings do not fail a load; see [StructBuilder.Diagnostics].
func (sb *StructBuilder) Load(sources ...Source) error { return sb.load(false, sources) }

// Reload replaces all definitions with those of the sources, in one step. If any
// source has an error, the old definitions stay. Packets handed out earlier remain
// valid, and keep the layout that they had.
func (sb *StructBuilder) Reload(sources ...Source) error { return sb.load(true, sources) }

// ProcessXMLFile loads a file or a folder. It is short for Load(File(path)).
func (sb *StructBuilder) ProcessXMLFile(path string) error { return sb.Load(File(path)) }

// ProcessXML loads the XML in r. It is short for Load(Reader(name, r)).
func (sb *StructBuilder) ProcessXML(name string, r io.Reader) error { return sb.Load(Reader(name, r)) }

// ProcessFS loads files or folders of fsys. It is short for Load(FS(fsys, names...)).
func (sb *StructBuilder) ProcessFS(fsys fs.FS, names ...string) error {
	return sb.Load(FS(fsys, names...))
}

func (sb *StructBuilder) load(fresh bool, sources []Source) error {
	var files []loader.File
	for _, source := range sources {
		if source.files != nil {
			files = append(files, source.files()...)
		}
	}
	return sb.store().Update(fresh, func(draft *catalog.Draft) error {
		result := loader.Load(draft, files)
		if result.Failed {
			return newLoadError(draft, files, result)
		}
		draft.Diagnostics = append(draft.Diagnostics, result.Diagnostics...)
		return nil
	})
}

// GetStruct returns a new packet of the named struct, in the greatest version that is
// not above the client's. The error matches [ErrUnknownStruct] or [ErrNoDefinition].
// The packet may use the memory of one that was handed back with [packet.PacketStruct.Release].
func (sb *StructBuilder) GetStruct(name string, version types.Version) (*packet.PacketStruct, error) {
	set := sb.store().Current()
	v, err := set.Find(name, version)
	if err != nil {
		return nil, err
	}
	return value.Borrow[packet.PacketStruct](v.Template(), set.Options.Wrap(version)), nil
}

// GetVersion returns the version of the definition that [StructBuilder.GetStruct] would use.
func (sb *StructBuilder) GetVersion(name string, version types.Version) (types.Version, error) {
	v, err := sb.store().Current().Find(name, version)
	if err != nil {
		return 0, err
	}
	return v.Struct.Version, nil
}

// Definition describes one version of a struct.
type Definition struct {
	Name       string
	Version    types.Version
	OpcodeName string
	OpcodeType string
	File       string
	Line       int
}

// Definitions lists the definitions that a client can be given, by name and rising version.
func (sb *StructBuilder) Definitions() []Definition {
	set := sb.store().Current()
	list := make([]Definition, 0, len(set.Structs))
	for name := range set.Names() {
		for _, s := range set.Family(name).Structs {
			list = append(list, Definition{s.Name, s.Version, s.OpcodeName, s.OpcodeType, s.File, s.Line})
		}
	}
	return list
}

// Diagnostics returns the warnings and notes about the loaded definitions, by file
// and line. The first call after a load expands every struct to look for them.
func (sb *StructBuilder) Diagnostics() []Diagnostic {
	return export(lint.Diagnostics(sb.store().Current()))
}
