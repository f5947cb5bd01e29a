package packet

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Scalar is the set of Go types that a [Field] can have.
type Scalar interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~bool | ~string
}

// Field is a [Handle] for values of one Go type, and the quickest way into an instance. It fits the
// same instances as a handle, follows the same rules, and is safe for concurrent use.
//
// Its getters return no error. One that fails gives the zero value, and its error stays on
// the instance as that of a setter does.
type Field[T Scalar] struct {
	// key is 1 more than the serial of the layout whose root image has a T at offset. If there is
	// none it is 0, which matches no packet, not even the zero value.
	key    uint64
	offset uintptr
	typed  *typedHandle
}

type typedHandle struct {
	Handle
	kind   reflect.Kind
	format number.Format // of a number or bool
}

// FieldOf resolves a name or path as [PacketStruct.Handle] does, and checks that T suits the field.
// If it does not, the error matches [ErrType].
//
// An integer field takes an integer type that holds all its values, a float field a float that is at least as
// wide, and a bool or a single bit also bool. Text, bytes and chars take a string. Where the cases
// of a Switch give a name several kinds, T must suit one of them.
func FieldOf[T Scalar](ps *PacketStruct, name string) (Field[T], error) {
	if ps == nil {
		return Field[T]{}, errNilPacket
	}
	h, err := ps.Handle(name)
	if err != nil {
		return Field[T]{}, err
	}
	t := reflect.TypeFor[T]()
	typed := &typedHandle{h, t.Kind(), formatOf(t)}
	f := Field[T]{typed: typed}
	if h.route == nil {
		return f, nil
	}
	field := h.route.Field
	hasRivals := field.Rivals != nil && !strings.Contains(name, "#")
	if !typed.suits(field) && (!hasRivals || !slices.ContainsFunc(field.Rivals, typed.suits)) {
		s := h.layout.Struct
		return Field[T]{}, &FieldError{s.Name, s.Version, name, fmt.Errorf("%w: a Go %v cannot hold a field of type %v", ErrType, t, field.Type)}
	}
	if element := h.route.Element; element >= 0 && typed.isStoredAsInGo(field) {
		f.key, f.offset = h.layout.Serial+1, uintptr(field.Offset)+uintptr(element)*t.Size()
	}
	return f, nil
}

var errNilPacket = errors.New("the packet is nil")

func formatOf(t reflect.Type) number.Format {
	format := number.UintOf(int(t.Size()), buffer.LittleEndian)
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return asBool
	case t.Kind() == reflect.Float32:
		return asFloat32
	case t.Kind() == reflect.Float64:
		return asFloat64
	case zero.CanInt():
		format.Kind = number.Signed
	}
	return format
}

// suits reports whether the Go type holds every value of a field.
func (h *typedHandle) suits(f *layout.Field) bool {
	have, want := h.format, f.Format
	if h.kind == reflect.Int || h.kind == reflect.Uint {
		have.Bits = 64 // A type suits a field on every target or on none.
	}
	switch {
	case h.kind == reflect.String:
		return f.Type == types.DataStructChar || f.Storage == layout.InTexts || f.Storage == layout.InSlots && !f.IsArray()
	case !f.Type.IsNumber() || have.IsFloat() != want.IsFloat():
		return false
	case have.IsFloat() || want.Kind == number.AnySign:
		return have.Bits >= want.Bits
	}
	return have.Max() >= want.Max() && (have.Kind == number.Signed || want.Kind != number.Signed)
}

// movesWords is set on the targets that are little-endian, and load and store numbers at any address.
const movesWords = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" || runtime.GOARCH == "386"

// isStoredAsInGo reports whether the elements of a field lie in the root image as values of the Go
// type do in memory, and storing one is all that a setter has to do.
func (h *typedHandle) isStoredAsInGo(f *layout.Field) bool {
	stored := f.Format
	if stored.Width == 1 {
		stored.Order = h.format.Order
	}
	return movesWords && f.Simple && f.Body.Depth == 0 && f.Type.IsNumber() && h.kind != reflect.String && stored == h.format
}

// Set stores a value. Its error also stays on the instance.
func (f Field[T]) Set(ps *PacketStruct, v T) error {
	return store(ps, f.key, f.offset, v, func() error { return f.SetAt(ps, v) })
}

// Get returns the value.
func (f Field[T]) Get(ps *PacketStruct) T {
	return load(ps, f.key, f.offset, func() T { return f.GetAt(ps) })
}

// Set and Get hand the general way to store and load as a function, because the compiler counts the call
// of a parameter as cheap, and so inlines them. TestTypedFieldsInline checks that.
//
// Invariant: a PacketStruct is nothing but its shell, and the key matches only a shell whose Image has
// a T at offset. The cast stands in for the method shell, which would make them too large to inline.

func store[T Scalar](ps *PacketStruct, key uint64, offset uintptr, v T, general func() error) error {
	if ps != nil && (*value.Shell)(unsafe.Pointer(ps)).Serial+1 == key {
		*(*T)(unsafe.Add((*value.Shell)(unsafe.Pointer(ps)).Image, offset)) = v
		return nil
	}
	return general()
}

func load[T Scalar](ps *PacketStruct, key uint64, offset uintptr, general func() T) T {
	if ps != nil && (*value.Shell)(unsafe.Pointer(ps)).Serial+1 == key {
		return *(*T)(unsafe.Add((*value.Shell)(unsafe.Pointer(ps)).Image, offset))
	}
	return general()
}

// SetAt is [Field.Set] for a field of an array, or for an element. The index gives the rows that the
// name left open, outermost first, and then the element. A row past the end grows the array.
func (f Field[T]) SetAt(ps *PacketStruct, v T, index ...int) error {
	h := f.typed
	switch {
	case ps == nil:
		return errNilPacket
	case h == nil:
		return ps.keep(ps.zeroField())
	case h.kind == reflect.String:
		return ps.SetString(h.Handle, *(*string)(unsafe.Pointer(&v)), index...)
	}
	n := h.format.Value(bitsOf(v))
	if in := ps.fitting(h.Handle, index); in != nil && in.PutNumber(&h.location, nth(index, 0), last(index), n) {
		return nil
	}
	return ps.setNumber(h.Handle, n, index)
}

// GetAt is [Field.Get] with the index of [Field.SetAt].
func (f Field[T]) GetAt(ps *PacketStruct, index ...int) (v T) {
	var err error
	switch h := f.typed; {
	case ps == nil:
	case h == nil:
		err = ps.zeroField()
	case h.kind == reflect.String:
		*(*string)(unsafe.Pointer(&v)), err = ps.GetString(h.Handle, index...)
	default:
		if in := ps.fitting(h.Handle, index); in != nil {
			if bits, ok := in.FetchNumber(&h.location, nth(index, 0), last(index), h.format); ok {
				return fromBits[T](bits)
			}
		}
		var bits uint64
		bits, err = ps.handleBits(h.Handle, index, h.format)
		v = fromBits[T](bits)
	}
	if err != nil {
		_ = ps.keep(err)
	}
	return v
}

func (p *PacketStruct) zeroField() error {
	return p.errorAt("(field)", fmt.Errorf("%w: it is the zero Field", ErrHandle))
}

// bitsOf and fromBits convert between a T and its bits. Invariant: T is no string, and the bits of a bool are 0 or 1.

func bitsOf[T Scalar](v T) uint64 {
	switch p := unsafe.Pointer(&v); unsafe.Sizeof(v) {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}

func fromBits[T Scalar](bits uint64) (v T) {
	switch p := unsafe.Pointer(&v); unsafe.Sizeof(v) {
	case 1:
		*(*uint8)(p) = uint8(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 4:
		*(*uint32)(p) = uint32(bits)
	default:
		*(*uint64)(p) = bits
	}
	return v
}
