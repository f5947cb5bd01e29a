package types

import "strconv"

// DataType is the type of a field. As in the emulator, the Int types are unsigned
// and the SInt types are signed.
type DataType uint8

// The field types.
const (
	DataStructNone DataType = iota
	DataStructInt8
	DataStructInt16
	DataStructInt32
	DataStructInt64
	DataStructSInt8
	DataStructSInt16
	DataStructSInt32
	DataStructSInt64
	DataStructChar
	DataStructBool
	DataStructFloat
	DataStructDouble
	DataStructColor
	DataStructEquipment
	DataStructString8  // bytes behind a 1-byte count
	DataStructString16 // bytes behind a 2-byte count
	DataStructString32 // bytes behind a 4-byte count
	DataStructText     // text in a stated encoding and framing
	DataStructBytes    // raw bytes
	DataStructItem     // raw bytes whose length is not on the wire
	DataStructArray
	DataStructSubstruct
	DataStructPad   // zeros when written, ignored when read
	DataStructAlign // the bits up to the next byte boundary
	DataStructGroup // fields that share a condition or a length prefix
	DataStructZlib  // fields that are compressed together

	// A varint has seven bits in each byte, lowest first. The top bit says that another byte follows.
	DataStructVarint     // 32 bits of two's complement, so a negative value takes 5 bytes
	DataStructVarlong    // 64 bits of two's complement
	DataStructUVarint    // 32 bits, unsigned
	DataStructUVarlong   // 64 bits, unsigned
	DataStructZigzag     // 32 bits, with the sign in the lowest, so a small negative value is short
	DataStructZigzagLong // the same with 64 bits

	DataStructInt24
	DataStructSInt24
)

var dataTypes = [...]struct {
	name  string
	width uint8
}{
	DataStructNone:      {"none", 0},
	DataStructInt8:      {"int8", 1},
	DataStructInt16:     {"int16", 2},
	DataStructInt32:     {"int32", 4},
	DataStructInt64:     {"int64", 8},
	DataStructSInt8:     {"sint8", 1},
	DataStructSInt16:    {"sint16", 2},
	DataStructSInt32:    {"sint32", 4},
	DataStructSInt64:    {"sint64", 8},
	DataStructChar:      {"char", 1},
	DataStructBool:      {"bool", 1},
	DataStructFloat:     {"float", 4},
	DataStructDouble:    {"double", 8},
	DataStructColor:     {"color", 3},
	DataStructEquipment: {"equipment", 8},
	DataStructString8:   {"EQ2_8BitString", 0},
	DataStructString16:  {"EQ2_16BitString", 0},
	DataStructString32:  {"EQ2_32BitString", 0},
	DataStructText:      {"text", 0},
	DataStructBytes:     {"bytes", 0},
	DataStructItem:      {"item", 0},
	DataStructArray:     {"array", 0},
	DataStructSubstruct: {"substruct", 0},
	DataStructPad:       {"pad", 0},
	DataStructAlign:     {"align", 0},
	DataStructGroup:     {"group", 0},
	DataStructZlib:      {"zlib", 0},

	DataStructVarint:     {"varint", 4},
	DataStructVarlong:    {"varlong", 8},
	DataStructUVarint:    {"uvarint", 4},
	DataStructUVarlong:   {"uvarlong", 8},
	DataStructZigzag:     {"zigzag", 4},
	DataStructZigzagLong: {"zigzaglong", 8},
	DataStructInt24:      {"u24", 4},
	DataStructSInt24:     {"i24", 4},
}

// String returns the type's name as the XML spells it.
func (t DataType) String() string {
	if int(t) < len(dataTypes) {
		return dataTypes[t].name
	}
	return "DataType(" + strconv.Itoa(int(t)) + ")"
}

// Width returns the size of one element in bytes, or 0 if the type has no fixed size. For a
// varint or an integer of 24 bits, it is the size of the Go integer that holds the value.
func (t DataType) Width() int {
	if int(t) < len(dataTypes) {
		return int(dataTypes[t].width)
	}
	return 0
}

// Bits returns how many bits a value of the type has, or 0 if it has no fixed size.
func (t DataType) Bits() int {
	if t == DataStructInt24 || t == DataStructSInt24 {
		return 24
	}
	return 8 * t.Width()
}

// Sets of types, with one bit for each.
const (
	signed uint64 = 1<<DataStructSInt8 | 1<<DataStructSInt16 | 1<<DataStructSInt24 | 1<<DataStructSInt32 | 1<<DataStructSInt64 |
		1<<DataStructVarint | 1<<DataStructVarlong | 1<<DataStructZigzag | 1<<DataStructZigzagLong
	integers = signed | 1<<DataStructInt8 | 1<<DataStructInt16 | 1<<DataStructInt24 | 1<<DataStructInt32 | 1<<DataStructInt64 |
		1<<DataStructUVarint | 1<<DataStructUVarlong
	numbers = integers | 1<<DataStructChar | 1<<DataStructBool | 1<<DataStructFloat | 1<<DataStructDouble
)

// IsInteger reports whether t is an integer type.
func (t DataType) IsInteger() bool { return integers>>t&1 != 0 }

// IsVarint reports whether t is an integer type whose size depends on its value.
func (t DataType) IsVarint() bool { return t >= DataStructVarint && t <= DataStructZigzagLong }

// IsSigned reports whether t is a signed integer type.
func (t DataType) IsSigned() bool { return signed>>t&1 != 0 }

// IsFloat reports whether t is float or double.
func (t DataType) IsFloat() bool { return t == DataStructFloat || t == DataStructDouble }

// IsNumber reports whether t is an integer, char, bool, float or double.
func (t DataType) IsNumber() bool { return numbers>>t&1 != 0 }

// IsString reports whether a field of type t holds a Go string.
func (t DataType) IsString() bool { return t >= DataStructString8 && t <= DataStructText }
