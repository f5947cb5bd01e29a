package packet

import (
	"errors"
	"fmt"
	"iter"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The kinds of fault, for [errors.Is]. A packet that ends early matches
// [io.ErrUnexpectedEOF].
var (
	// ErrUnknownField means that no version of the struct has a name.
	ErrUnknownField = errors.New("unknown field")
	// ErrNotInVersion means, in [Strict] mode, that only other versions have a name.
	ErrNotInVersion = errors.New("only in other versions")
	// ErrHandle means that a [Handle] or a [Field] belongs to another layout.
	ErrHandle = errors.New("handle of another layout")
	// ErrReleased means that a packet was used after [PacketStruct.Release].
	ErrReleased = errors.New("the packet has been released")
	// ErrDefinition means that a [DataStruct] does not describe a field.
	ErrDefinition = errors.New("bad definition")
	// ErrIndex means that a field has no such row or element.
	ErrIndex = step.ErrIndex
	// ErrType means that a value is of another kind than its field.
	ErrType = step.ErrType
	// ErrCount means that an array has another number of rows than it must.
	ErrCount = step.ErrCount
	// ErrUnreadable means that a field can be written but not read, as an item.
	ErrUnreadable = step.ErrUnreadable
	// ErrNoCase means that a Switch has no case for a value, or that an opcode is none of a struct's own.
	ErrNoCase = step.ErrNoCase
	// ErrNoCodec means that the Codec of a field was not registered on the builder.
	ErrNoCodec = step.ErrNoCodec
	// ErrLeftOut means, in a warning, that a false condition keeps a value off the wire.
	ErrLeftOut = step.ErrLeftOut
	// ErrRange means that a value does not fit.
	ErrRange = buffer.ErrRange
	// ErrMalformed means that bytes, text or JSON break the rules of their format.
	ErrMalformed = buffer.ErrMalformed
	// ErrLimit means that a packet is larger than its limits allow.
	ErrLimit = buffer.ErrLimit
)

// DecodeError says where in its input a packet could not be read.
type DecodeError struct {
	Struct  string
	Version types.Version // of the definition
	Field   string        // a path such as items[3].name
	Offset  int           // of the field, from the start of the input
	Err     error
}

func (e *DecodeError) Error() string {
	return textfile.Escape(fmt.Sprintf("%s: %s at byte %d: %v", title(e.Struct, e.Version), e.Field, e.Offset, e.Err))
}

// Unwrap returns the cause.
func (e *DecodeError) Unwrap() error { return e.Err }

// FieldError says which field could not be set, got or written.
type FieldError struct {
	Struct  string
	Version types.Version // of the definition
	Field   string        // a path, or the name as it was asked for
	Err     error
}

func (e *FieldError) Error() string {
	return textfile.Escape(fmt.Sprintf("%s: %s: %v", title(e.Struct, e.Version), e.Field, e.Err))
}

// Unwrap returns the cause.
func (e *FieldError) Unwrap() error { return e.Err }

func title(name string, version types.Version) string {
	switch {
	case name == "":
		return "packet"
	case version == 0:
		return name
	}
	return name + " v" + version.String()
}

// fieldError returns a fault as an error, which is nil if the fault is.
func fieldError(fault *interp.FieldError) error {
	if fault == nil {
		return nil
	}
	return (*FieldError)(fault)
}

// unknownName is [ErrUnknownField] with a suggestion. Finding that takes far longer than
// any lookup, so it waits until the message is read.
type unknownName struct {
	name  string
	known iter.Seq[string]
}

func (e *unknownName) Error() string { return ErrUnknownField.Error() + suggest.Hint(e.name, e.known) }

func (e *unknownName) Unwrap() error { return ErrUnknownField }

// errorAt places err at a field. In lenient mode it drops what the C++ ignores.
func (p *PacketStruct) errorAt(field string, err error) error {
	if p.in().IsReleased() {
		return ErrReleased
	}
	if p.in().Mode() == value.Lenient && (errors.Is(err, ErrUnknownField) || errors.Is(err, ErrIndex) || errors.Is(err, ErrType)) {
		return nil
	}
	return fieldError(interp.ErrorAt(p.in().Layout(), field, err))
}

// got places the error of a getter, if there is one.
func (p *PacketStruct) got(f *layout.Field, rows []int, err error) error {
	if err == nil {
		return nil
	}
	return p.errorAt(f.Path(rows), err)
}

// stored places and keeps the error of a setter, if there is one.
func (p *PacketStruct) stored(f *layout.Field, rows []int, err error) error {
	if err == nil {
		return nil
	}
	return p.refuse(f, rows, err)
}

func (p *PacketStruct) refuse(f *layout.Field, rows []int, err error) error {
	return p.keep(p.got(f, rows, err))
}

func (p *PacketStruct) keep(err error) error {
	if err != nil && p.Err() == nil {
		p.in().Extras().Err = err
	}
	return err
}
