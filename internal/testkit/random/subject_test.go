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
var oneWay = []string{"depends-on-absent", "count-after-array", "oversized-ambiguous", "unreachable-field", "duplicate-array-name"}

func isOneWay(d builder.Diagnostic) bool { return slices.Contains(oneWay, d.Kind) }

// subject is a struct that has been loaded.
type subject struct {
	blank     *packet.PacketStruct
	used      *packet.PacketStruct // It is never reset, so it holds what earlier checks left.
	readsBack bool

	// Only a generated definition has these.
	definition *random.Definition
	sb         *builder.StructBuilder

	// Only a definition that has a Go type has these.
	codec   codec
	usedGo  goStruct
	isBound bool
}

func load(d *random.Definition) (*subject, error) {
	sb := builder.NewStructBuilder(limits)
	if err := sb.ProcessXML("random.xml", strings.NewReader(d.XML())); err != nil {
		return nil, err
	}
	blank, err := sb.GetStruct(random.Name, 1)
	if err != nil {
		return nil, err
	}
	return &subject{blank: blank, used: blank.Clone(), readsBack: !slices.ContainsFunc(sb.Diagnostics(), isOneWay), definition: d, sb: sb}, nil
}

// loadBound also binds a Go type with all the fields, if there is one.
func loadBound(d *random.Definition) (*subject, error) {
	s, err := load(d)
	if err != nil || d.Any(hasNoGoType) {
		return s, err
	}
	t := goType(d.Fields, random.Place{}, func(*random.Field) bool { return true })
	s.usedGo, s.isBound = newGoStruct(t), true
	s.codec, err = newCodec(s.sb, t)
	return s, err
}

func newGoStruct(t reflect.Type) goStruct { return goStruct{reflect.New(t).Elem()} }

// hasOptionalPad reports whether a packet can hold what neither JSON nor a Go struct can say.
func (s *subject) hasOptionalPad() bool {
	return s.definition != nil && s.definition.Any(func(f *random.Field) bool { return f.Kind == random.Pad && f.IsOptional() })
}

// hasOptionalCountedArray reports whether a packet can have a part that is present and
// takes no bytes. That part is absent when it is read again.
func (s *subject) hasOptionalCountedArray() bool {
	return s.definition != nil && s.definition.Any(func(f *random.Field) bool { return f.Count != nil && f.IsOptional() })
}

var kinds = []error{io.ErrUnexpectedEOF, packet.ErrMalformed, packet.ErrLimit, packet.ErrRange, packet.ErrCount, packet.ErrUnreadable}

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
