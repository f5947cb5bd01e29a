package engine

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The kinds of fault, beside those of package buffer.
var (
	ErrIndex      = errors.New("no such index")
	ErrType       = errors.New("wrong type")
	ErrCount      = errors.New("count and rows disagree")
	ErrUnreadable = errors.New("cannot be read")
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
	return fmt.Sprintf("%s: %s at byte %d: %v", title(e.Struct, e.Version), e.Field, e.Offset, e.Err)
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
	return fmt.Sprintf("%s: %s: %v", title(e.Struct, e.Version), e.Field, e.Err)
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

// NewFieldError places err at a field of a layout.
func NewFieldError(l *layout.Layout, field string, err error) error {
	return &FieldError{Struct: l.Struct.Name, Version: l.Struct.Version, Field: field, Err: err}
}

// The paths of the bytes that belong to no field.
const (
	opcodePath = "(opcode)"
	lengthPath = "(length)"
)
