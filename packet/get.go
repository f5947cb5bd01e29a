package packet

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The formats of Go's number types.
var (
	asUint8   = number.FormatOf(types.DataStructInt8, 0)
	asUint16  = number.FormatOf(types.DataStructInt16, 0)
	asUint32  = number.FormatOf(types.DataStructInt32, 0)
	asUint64  = number.FormatOf(types.DataStructInt64, 0)
	asInt8    = number.FormatOf(types.DataStructSInt8, 0)
	asInt16   = number.FormatOf(types.DataStructSInt16, 0)
	asInt32   = number.FormatOf(types.DataStructSInt32, 0)
	asInt64   = number.FormatOf(types.DataStructSInt64, 0)
	asFloat32 = number.FormatOf(types.DataStructFloat, 0)
	asFloat64 = number.FormatOf(types.DataStructDouble, 0)
	asBool    = number.FormatOf(types.DataStructBool, 0)
)

// GetUint8ByName returns a number, with the name and index of [PacketStruct.SetDataByName].
// Like all number getters it reads a field of any number type, and fails only if
// the value would change. A getter reads a field whether or not it is present.
func (p *PacketStruct) GetUint8ByName(name string, index ...int) (uint8, error) {
	bits, err := p.getBits(name, index, asUint8)
	return uint8(bits), err
}

// GetUint16ByName returns a number as a uint16.
func (p *PacketStruct) GetUint16ByName(name string, index ...int) (uint16, error) {
	bits, err := p.getBits(name, index, asUint16)
	return uint16(bits), err
}

// GetUint32ByName returns a number as a uint32.
func (p *PacketStruct) GetUint32ByName(name string, index ...int) (uint32, error) {
	bits, err := p.getBits(name, index, asUint32)
	return uint32(bits), err
}

// GetUint64ByName returns a number as a uint64.
func (p *PacketStruct) GetUint64ByName(name string, index ...int) (uint64, error) {
	return p.getBits(name, index, asUint64)
}

// GetInt8ByName returns a number as an int8.
func (p *PacketStruct) GetInt8ByName(name string, index ...int) (int8, error) {
	bits, err := p.getBits(name, index, asInt8)
	return int8(bits), err
}

// GetInt16ByName returns a number as an int16.
func (p *PacketStruct) GetInt16ByName(name string, index ...int) (int16, error) {
	bits, err := p.getBits(name, index, asInt16)
	return int16(bits), err
}

// GetInt32ByName returns a number as an int32.
func (p *PacketStruct) GetInt32ByName(name string, index ...int) (int32, error) {
	bits, err := p.getBits(name, index, asInt32)
	return int32(bits), err
}

// GetInt64ByName returns a number as an int64.
func (p *PacketStruct) GetInt64ByName(name string, index ...int) (int64, error) {
	bits, err := p.getBits(name, index, asInt64)
	return int64(bits), err
}

// GetFloat32ByName returns a number as a float32.
func (p *PacketStruct) GetFloat32ByName(name string, index ...int) (float32, error) {
	bits, err := p.getBits(name, index, asFloat32)
	return math.Float32frombits(uint32(bits)), err
}

// GetFloat64ByName returns a number as a float64.
func (p *PacketStruct) GetFloat64ByName(name string, index ...int) (float64, error) {
	bits, err := p.getBits(name, index, asFloat64)
	return math.Float64frombits(bits), err
}

// GetBoolByName returns a bool, or a number that is 0 or 1.
func (p *PacketStruct) GetBoolByName(name string, index ...int) (bool, error) {
	bits, err := p.getBits(name, index, asBool)
	return bits != 0, err
}

func (p *PacketStruct) getBits(name string, index []int, as number.Format) (uint64, error) {
	if in, l := p.shell().Compiled(); l != nil && len(index) == 0 {
		if at, outer, row := l.Locate(name); at != nil {
			if bits, ok := in.FetchNumber(at, outer, row, as); ok {
				return bits, nil
			}
			if at.Field != nil && in.Reaches(at, outer, row) {
				rows := []int{outer, row}
				return p.bits(at.Field, rows[len(rows)-int(at.Depth):], 0, as)
			}
		}
	}
	return p.findBits(name, index, as)
}

func (p *PacketStruct) findBits(name string, index []int, as number.Format) (uint64, error) {
	var at place
	if err := p.findName(&at, name, index); at.Field == nil {
		return 0, err
	}
	return p.bits(at.Field, at.rows(), at.Element, as)
}

func (p *PacketStruct) bits(f *layout.Field, rows []int, element int, as number.Format) (uint64, error) {
	v, err := p.in().Number(f, rows, element)
	if err != nil {
		return 0, p.got(f, rows, err)
	}
	if as.Range().Holds(v) {
		return v.Bits, nil
	}
	rule := number.Exact
	if p.in().Mode() == value.Lenient {
		rule = number.Wrapped
	}
	v, err = as.Convert(v, rule)
	return v.Bits, p.got(f, rows, err)
}

// GetStringByName returns a string, or the chars of a field up to the first zero.
func (p *PacketStruct) GetStringByName(name string, index ...int) (string, error) {
	if in, l := p.shell().Compiled(); l != nil && len(index) == 0 {
		if at, outer, row := l.Locate(name); at != nil {
			if s, ok := in.FetchString(at, outer, row); ok {
				return s, nil
			}
		}
	}
	var at place
	return p.stringAt(&at, p.findName(&at, name, index))
}

// whole refuses an index into a field that is read as a whole.
func (p *PacketStruct) whole(at *place, err error) (bool, error) {
	if at.Field != nil && at.Element > 0 {
		return false, p.got(at.Field, at.rows(), fmt.Errorf("%w: text and bytes are read from index 0, not %d", ErrIndex, at.Element))
	}
	return at.Field != nil, err
}

func (p *PacketStruct) stringAt(at *place, err error) (string, error) {
	if ok, err := p.whole(at, err); !ok {
		return "", err
	}
	s, err := p.in().String(at.Field, at.rows())
	return s, p.got(at.Field, at.rows(), err)
}

// GetBytesByName returns a copy of raw bytes, an item, a string, or all elements of a
// field whose elements are one byte each.
func (p *PacketStruct) GetBytesByName(name string, index ...int) ([]byte, error) {
	var at place
	return p.bytesAt(&at, p.findName(&at, name, index))
}

func (p *PacketStruct) bytesAt(at *place, err error) ([]byte, error) {
	if ok, err := p.whole(at, err); !ok {
		return nil, err
	}
	b, err := p.in().Bytes(at.Field, at.rows())
	return b, p.got(at.Field, at.rows(), err)
}

// GetColorByName returns a colour.
func (p *PacketStruct) GetColorByName(name string, index ...int) (types.Color, error) {
	var at place
	return p.colorAt(&at, p.findName(&at, name, index))
}

func (p *PacketStruct) colorAt(at *place, err error) (types.Color, error) {
	if at.Field == nil {
		return types.Color{}, err
	}
	c, err := p.in().Color(at.Field, at.rows(), at.Element)
	return c, p.got(at.Field, at.rows(), err)
}

// GetEquipmentByName returns a piece of equipment.
func (p *PacketStruct) GetEquipmentByName(name string, index ...int) (types.Equipment, error) {
	var at place
	return p.equipmentAt(&at, p.findName(&at, name, index))
}

func (p *PacketStruct) equipmentAt(at *place, err error) (types.Equipment, error) {
	if at.Field == nil {
		return types.Equipment{}, err
	}
	e, err := p.in().Equipment(at.Field, at.rows(), at.Element)
	return e, p.got(at.Field, at.rows(), err)
}

// GetArrayLengthByName returns the number of rows of an array, given the array or
// its count field.
func (p *PacketStruct) GetArrayLengthByName(name string, index ...int) (int, error) {
	var at place
	return p.lengthAt(&at, p.findArray(&at, name, index))
}

func (p *PacketStruct) lengthAt(at *place, err error) (int, error) {
	array := at.Field
	if array == nil {
		return 0, err
	}
	if len(array.Counts) > 0 && array.Counts[0].Body == array.Body {
		array = array.Counts[0]
	}
	if !array.IsArray() {
		return 0, p.got(array, at.rows(), fmt.Errorf("%w: the field is no array, and counts none beside it", ErrType))
	}
	if err := p.in().CheckRow(array.Body, at.rows()); err != nil {
		return 0, p.got(array, at.rows(), err)
	}
	return p.in().Length(array, at.rows()), nil
}

// IsPresent reports whether a field would be written now: whether this version has
// it, its conditions and those of its arrays hold, and it is not excluded. After a
// load, that tells whether an optional field was there. A Tolerant field that the load
// found missing is not present either, though it would be written.
func (p *PacketStruct) IsPresent(name string, index ...int) (bool, error) {
	var at place
	if err := p.findName(&at, name, index); at.Field == nil {
		return false, err
	}
	err := fieldError(p.in().Settle())
	if err == nil {
		err = p.got(at.Field, at.rows(), p.in().CheckRow(at.Field.Body, at.rows()))
	}
	present := err == nil
	for f := at.Field; f != nil && present; f = f.Body.Array {
		present = p.present(f, at.Rows[:f.Body.Depth])
	}
	return present, err
}

// present reports whether a field or one of its alternatives is present in its row.
func (p *PacketStruct) present(f *layout.Field, rows []int) bool {
	for _, alternative := range f.Alternatives {
		if p.in().Present(alternative, rows) && !p.in().WasMissing(alternative, rows) {
			return true
		}
	}
	return p.in().Present(f, rows) && !p.in().WasMissing(f, rows)
}
