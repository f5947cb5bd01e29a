package lineproto

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// args hands out the arguments of an op in order, and keeps the first fault.
type args struct {
	rest []json.RawMessage
	err  error
}

func (a *args) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

func next[T string | int | bool](a *args) (v T) {
	if len(a.rest) == 0 {
		a.fail(errors.New("too few arguments"))
		return v
	}
	if string(a.rest[0]) == "null" {
		a.fail(errors.New("an argument is null"))
	}
	a.fail(json.Unmarshal(a.rest[0], &v))
	a.rest = a.rest[1:]
	return v
}

func (a *args) text() string { return next[string](a) }
func (a *args) number() int  { return next[int](a) }
func (a *args) truth() bool  { return next[bool](a) }

// short reads an opcode or a version.
func (a *args) short() uint16 {
	n := a.number()
	if n < 0 || n > math.MaxUint16 {
		a.fail(fmt.Errorf("%d is not from 0 to %d", n, math.MaxUint16))
	}
	return uint16(n)
}

func (a *args) bytes() []byte {
	b, err := hex.DecodeString(a.text())
	a.fail(err)
	return b
}

func (a *args) exactly(n int) []byte {
	b := a.bytes()
	if len(b) != n {
		a.fail(fmt.Errorf("want %d bytes, found %d", n, len(b)))
		return make([]byte, n)
	}
	return b
}

func colorOf(b []byte) types.Color { return types.Color{Red: b[0], Green: b[1], Blue: b[2]} }

func (a *args) color() types.Color { return colorOf(a.exactly(3)) }

func (a *args) equipment() types.Equipment {
	b := a.exactly(8)
	return types.Equipment{Model: uint16(b[0]) | uint16(b[1])<<8, Color: colorOf(b[2:]), Highlight: colorOf(b[5:])}
}

func (a *args) dataType() types.DataType {
	name := a.text()
	for t := types.DataStructInt8; t <= types.DataStructEquipment; t++ {
		if t.String() == name {
			return t
		}
	}
	if t, ok := stringTypes[name]; ok {
		return t
	}
	a.fail(fmt.Errorf("unknown type %q", name))
	return types.DataStructNone
}

var stringTypes = map[string]types.DataType{
	"string8": types.DataStructString8, "string16": types.DataStructString16, "string32": types.DataStructString32,
}

// value reads a tagged value as the Go type of its tag.
func (a *args) value() any {
	tagged := a.text()
	tag, text, _ := strings.Cut(tagged, ":")
	switch tag {
	case "u":
		v, err := strconv.ParseUint(text, 10, 64)
		a.fail(err)
		return v
	case "i":
		v, err := strconv.ParseInt(text, 10, 64)
		a.fail(err)
		return v
	case "f":
		bits, err := strconv.ParseUint(text, 16, 32)
		a.fail(err)
		return math.Float32frombits(uint32(bits))
	case "d":
		bits, err := strconv.ParseUint(text, 16, 64)
		a.fail(err)
		return math.Float64frombits(bits)
	case "s":
		b, err := hex.DecodeString(text)
		a.fail(err)
		return string(b)
	}
	a.fail(fmt.Errorf("%q is not a tagged value", tagged))
	return nil
}
