package random_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// limits keeps the packets of damaged counts small.
var limits = builder.WithLimits(types.Limits{Rows: 50, EmptyRows: 500, Inflated: 64 << 10})

// oneWay lists the warnings which say that a packet may not read back.
var oneWay = []string{"depends-on-absent", "count-after-array", "dangling-length", "oversized-ambiguous", "unreachable-field", "duplicate-array-name"}

func isOneWay(d builder.Diagnostic) bool { return slices.Contains(oneWay, d.Kind) }

// subject is a struct that has been loaded.
type subject struct {
	blank     *packet.PacketStruct
	used      *packet.PacketStruct // It is never reset, so it holds what earlier checks left.
	readsBack bool

	// Only a generated definition has these.
	definition *random.Definition
	sb         *builder.StructBuilder
	// strict is the struct without its Tolerant attributes, if it has any.
	strict *packet.PacketStruct

	// Only a definition that has a Go type has these: one with the fast paths, and one without.
	bindings []binding
}

// binding is a Go type with its codec.
type binding struct {
	name string
	codec
	used goStruct // It holds what earlier checks left.
}

func (s *subject) bind(name string, style goStyle, stepwise bool) (binding, error) {
	t := style.row(s.definition.Fields, random.Place{})
	c, err := newCodec(s.sb, t, stepwise)
	return binding{name, c, goStruct{reflect.New(t).Elem(), style}}, err
}

func (b binding) fresh() goStruct { return goStruct{reflect.New(b.used.Type()).Elem(), b.used.goStyle} }

func (b binding) write(s random.Sample) string {
	g := b.fresh()
	g.fill(s)
	return written(b.encode(g.Value))
}

func loadXML(xml string) (*builder.StructBuilder, *packet.PacketStruct, error) {
	sb := builder.NewStructBuilder(append(random.Options(), limits)...)
	if err := sb.ProcessXML("random.xml", strings.NewReader(xml)); err != nil {
		return nil, nil, err
	}
	blank, err := sb.GetStruct(random.Name, 1)
	return sb, blank, err
}

func load(d *random.Definition) (*subject, error) {
	xml := d.XML()
	sb, blank, err := loadXML(xml)
	if err != nil {
		return nil, err
	}
	s := &subject{blank: blank, used: blank.Clone(), readsBack: !slices.ContainsFunc(sb.Diagnostics(), isOneWay), definition: d, sb: sb}
	if strict := strings.ReplaceAll(xml, ` Tolerant="true"`, ""); strict != xml {
		_, s.strict, err = loadXML(strict)
	}
	return s, err
}

// loadBound loads the definition of a seed, and binds Go types with all its fields if there are any.
func loadBound(seed uint64) (*subject, error) {
	d := random.New(seed)
	s, err := load(d)
	if err != nil || d.Any(hasNoGoType) {
		return s, err
	}
	fast, err := s.bind("a struct", goStyle{pointers: seed%2 == 0}, false)
	slow, slowErr := s.bind("a stepwise struct", goStyle{pointers: seed%2 == 1}, true)
	s.bindings = []binding{fast, slow}
	return s, errors.Join(err, slowErr)
}

// has reports whether the struct is a generated one with a field that passes a test.
func (s *subject) has(test func(*random.Field) bool) bool {
	return s.definition != nil && s.definition.Any(test)
}

func (s *subject) hasMarker() bool {
	return s.has(func(f *random.Field) bool { return f.Marker > 0 })
}

// hasOptionalPad reports whether a packet can hold what neither JSON nor a Go struct can say.
func (s *subject) hasOptionalPad() bool {
	return s.has(func(f *random.Field) bool { return f.Kind == random.Pad && f.IsTail() })
}

// countsByOptional reports whether a name that gives a count or a length may find an optional field
// from outside its part, as only a tangled one can. Working that count out brings the part in.
func (s *subject) countsByOptional() bool {
	return s.has(func(part *random.Field) bool {
		inside := random.Definition{Fields: []*random.Field{part}}
		return part.IsOptional() && s.has(func(user *random.Field) bool {
			return user.Count != nil && !inside.Any(func(f *random.Field) bool { return f == user }) &&
				inside.Any(func(f *random.Field) bool { return f.Name == user.Count.Name })
		})
	})
}

// fillsBytes reports whether bytes may share their length with text, whose missing NUL then makes them longer.
func (s *subject) fillsBytes() bool {
	return s.has(func(text *random.Field) bool {
		return text.Count != nil && text.Terminated == "true" && s.has(func(f *random.Field) bool {
			return f.Kind != random.Text && f.Count != nil && f.Count.Name == text.Count.Name
		})
	})
}

// hasOptionalCountedArray reports whether a packet can have a part that is present and
// takes no bytes. That part is absent when it is read again.
func (s *subject) hasOptionalCountedArray() bool {
	return s.has(func(f *random.Field) bool { return f.Count != nil && f.IsTail() })
}

var kinds = []error{io.ErrUnexpectedEOF, packet.ErrMalformed, packet.ErrLimit, packet.ErrRange, packet.ErrCount, packet.ErrUnreadable, packet.ErrNoCase}

// outcome describes the end of a decode by what is promised of it, and not by its wording.
func outcome(consumed int, err error) string {
	var at *packet.DecodeError
	if !errors.As(err, &at) {
		return fmt.Sprintf("%d bytes, error %v", consumed, err)
	}
	matched := slices.DeleteFunc(slices.Clone(kinds), func(kind error) bool { return !errors.Is(err, kind) })
	return fmt.Sprintf("%v in %s at byte %d", matched, at.Field, at.Offset)
}

// written describes the end of an encode.
func written(data []byte, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return fmt.Sprintf("[%x]", data)
}

func (s *subject) String() string {
	if s.definition != nil {
		return s.definition.XML()
	}
	return fmt.Sprintf("%s for client %v\n", s.blank.Name(), s.blank.ClientVersion())
}
