package packet

// Nothing here may hand a value to fmt or keep it: it would then escape, and every
// call of a setter would allocate.

import (
	"fmt"
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// assignAt stores a value, unless finding its place gave err or skipped the name.
func (p *PacketStruct) assignAt(at *place, err error, value any) error {
	if at.Field == nil {
		return p.keep(err)
	}
	return p.assign(at.Field, at.rows(), at.Element, value)
}

func (p *PacketStruct) assign(f *layout.Field, rows []int, element int, value any) error {
	return p.stored(f, rows, p.assignValue(f, rows, element, value))
}

func (p *PacketStruct) assignValue(f *layout.Field, rows []int, element int, value any) error {
	switch v := value.(type) {
	case nil:
		return fmt.Errorf("%w: nil cannot be stored", ErrType)
	case float32: // which reflect would widen, and so change a NaN
		return p.in().SetNumber(f, rows, element, number.Single(v))
	case string:
		return p.in().SetString(f, rows, element, v)
	case []byte:
		return p.assignBytes(f, rows, element, v)
	case types.Color:
		return p.in().SetColor(f, rows, element, v, true)
	case types.Equipment:
		return p.in().SetEquipment(f, rows, element, v)
	}
	return p.assignReflected(f, rows, element, reflect.ValueOf(value))
}

func (p *PacketStruct) assignBytes(f *layout.Field, rows []int, element int, b []byte) error {
	if f.Element() != nil {
		return p.assignRows(f, rows, reflect.ValueOf(slices.Clone(b)))
	}
	if f.Storage != layout.InImage {
		return p.in().SetBytes(f, rows, b)
	}
	err := checkRoom(f.Elements, element, len(b))
	for i := 0; err == nil && i < len(b); i++ {
		err = p.in().SetNumber(f, rows, element+i, number.Uint(uint64(b[i])))
	}
	return err
}

func checkRoom(elements, from, n int) error {
	if n > elements-from {
		return fmt.Errorf("%w: %d values from index %d, and the field has %d elements", ErrIndex, n, from, elements)
	}
	return nil
}

// assignReflected stores values of named types, slices and arrays.
func (p *PacketStruct) assignReflected(f *layout.Field, rows []int, element int, v reflect.Value) error {
	in := p.in()
	if n, ok := reflectedNumber(v); ok {
		return in.SetNumber(f, rows, element, n)
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return in.SetString(f, rows, element, v.String())
	case kind == reflect.Struct && v.Type().ConvertibleTo(reflect.TypeFor[types.Color]()):
		return in.SetColor(f, rows, element, reflectedColor(v), true)
	case kind == reflect.Struct && v.Type().ConvertibleTo(reflect.TypeFor[types.Equipment]()):
		e := types.Equipment{Model: uint16(v.Field(0).Uint()), Color: reflectedColor(v.Field(1)), Highlight: reflectedColor(v.Field(2))}
		return in.SetEquipment(f, rows, element, e)
	case kind == reflect.Slice || kind == reflect.Array:
		return p.assignList(f, rows, element, v)
	case kind == reflect.Interface && !v.IsNil() && v.Elem().Kind() != reflect.Slice && v.Elem().Kind() != reflect.Array:
		return p.assignReflected(f, rows, element, v.Elem())
	}
	return fmt.Errorf("%w: a %s cannot be stored", ErrType, v.Type().String())
}

func reflectedNumber(v reflect.Value) (number.Value, bool) {
	switch {
	case v.CanUint():
		return number.Uint(v.Uint()), true
	case v.CanInt():
		return number.Int(v.Int()), true
	case v.CanFloat():
		return number.Double(v.Float()), true
	case v.Kind() == reflect.Bool:
		return number.Truth(v.Bool()), true
	}
	return number.Value{}, false
}

func reflectedColor(v reflect.Value) types.Color {
	return types.Color{Red: uint8(v.Field(0).Uint()), Green: uint8(v.Field(1).Uint()), Blue: uint8(v.Field(2).Uint())}
}

func (p *PacketStruct) assignList(f *layout.Field, rows []int, element int, list reflect.Value) error {
	switch kind := list.Type().Elem().Kind(); {
	case f.Element() != nil:
		return p.assignRows(f, rows, list)
	case kind == reflect.Slice || kind == reflect.Array:
		return fmt.Errorf("%w: a %s cannot be stored", ErrType, list.Type().String())
	case kind == reflect.Uint8 && f.Storage != layout.InImage:
		b := make([]byte, list.Len())
		for i := range b {
			b[i] = byte(list.Index(i).Uint())
		}
		return p.in().SetBytes(f, rows, b)
	case f.Storage == layout.InTexts:
		run := f.Member.Fields
		from := f.ID - run[0].ID
		err := checkRoom(len(run), from, list.Len())
		for i := 0; err == nil && i < list.Len(); i++ {
			err = p.assignReflected(run[from+i], rows, 0, list.Index(i))
		}
		return err
	}
	err := checkRoom(f.Elements, element, list.Len())
	for i := 0; err == nil && i < list.Len(); i++ {
		err = p.assignReflected(f, rows, element+i, list.Index(i))
	}
	return err
}

// assignRows makes a slice or an array the whole of a list of plain values.
func (p *PacketStruct) assignRows(f *layout.Field, rows []int, list reflect.Value) error {
	element := f.Element().Fields
	if len(element) == 0 {
		return fmt.Errorf("%w: the list holds substructs, whose fields are set one by one", ErrType)
	}
	var path layout.RowPath
	row := path[:copy(path[:], rows)+1]
	err := p.in().SetRows(f, rows, list.Len(), true)
	for i := 0; err == nil && i < list.Len(); i++ {
		row[len(rows)] = i
		err = p.assignReflected(element[0], row, 0, list.Index(i))
	}
	return err
}
