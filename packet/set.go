package packet

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// SetDataByName stores a value in a field, or in the element of it that index gives.
// With a path, index first fills the indexes that the path leaves open.
//
// The value is judged, not its Go type: a number field takes any number or bool that
// fits, also of a named type, and a float loses its fraction in an integer field.
// "All bits set" fits too: -1 in an unsigned field, the width's maximum in a signed
// one. Text takes a string or []byte, and colours and equipment their own types. A
// slice or array fills the elements from index on, or is the whole of a list of plain values.
// A field with an Enum also takes a name, and one with Flags names that are joined by "|".
func (p *PacketStruct) SetDataByName(name string, value any, index ...int) error {
	if in, l := p.shell().Compiled(); l != nil && len(index) == 0 {
		if entry := l.Name(name); entry != nil && entry.Location.Depth == 0 && in.Put(&entry.Location, 0, 0, value) {
			return nil
		}
	}
	var at place
	return p.assignAt(&at, p.findName(&at, name, index), value)
}

// SetArrayDataByName stores a value in a row of an array, given the name without a suffix of the
// row's field. A row past the end grows the array and updates its count.
func (p *PacketStruct) SetArrayDataByName(name string, value any, row int, index ...int) error {
	if in, l := p.shell().Compiled(); l != nil && len(index) == 0 {
		if entry := l.Name(name); entry != nil && entry.Location.Depth == 1 {
			if in.Put(&entry.Location, 0, row, value) {
				return nil
			}
			if f := entry.Location.Field; f != nil && entry.Sole && row >= 0 {
				return p.assign(f, []int{row}, 0, value) // Nothing else could be meant, so the row may be new.
			}
		}
	}
	var at place
	return p.assignAt(&at, p.findRow(&at, "", name, row, index), value)
}

// SetSubArrayDataByName stores a value in row inner of an array that stands in row
// outer of another.
func (p *PacketStruct) SetSubArrayDataByName(name string, value any, outer, inner int, index ...int) error {
	if in, l := p.shell().Compiled(); l != nil && len(index) == 0 {
		if entry := l.Name(name); entry != nil && entry.Location.Depth == 2 && in.Put(&entry.Location, outer, inner, value) {
			return nil
		}
	}
	var at place
	element, err := p.oneIndex(name, index)
	if element >= 0 && !p.fastNested(&at, name, outer, inner, element) {
		var buf layout.NameBuffer
		err = p.findFlat(&at, layout.AppendNested(append(buf[:0], name...), outer, inner), len(name), inner, element)
	}
	p.choose(&at, name)
	return p.assignAt(&at, err, value)
}

// SetSubstructDataByName stores a value in a field of a substruct. The indexes are
// the repetition of the substruct and the element of the field, and default to 0.
func (p *PacketStruct) SetSubstructDataByName(substruct, name string, value any, indexes ...int) error {
	if in, l := p.shell().Compiled(); l != nil && (len(indexes) <= 1 || len(indexes) == 2 && indexes[1] == 0) {
		if s, rep := l.InSubstruct(substruct, name), nth(indexes, 0); s != nil && uint(rep) < uint(len(s.Fields)) {
			if in.Put(&s.Location, 0, rep, value) {
				return nil
			}
			return p.assign(s.Fields[rep], nil, 0, value)
		}
	}
	var at place
	return p.assignAt(&at, p.findSubstruct(&at, substruct, "", name, indexes), value)
}

// SetSubstructArrayDataByName stores a value in a field of a substruct that stands in
// a row of an array. Unlike the C++, it takes the row before the element.
func (p *PacketStruct) SetSubstructArrayDataByName(substruct, name string, value any, row int, index ...int) error {
	var at place
	return p.assignAt(&at, p.findRow(&at, substruct, name, row, index), value)
}

// SetSubstructSubstructDataByName stores a value in a field of the substruct inner,
// which stands in the substruct outer. The indexes are the repetition of inner, that
// of outer and the element, and default to 0.
func (p *PacketStruct) SetSubstructSubstructDataByName(outer, inner, name string, value any, indexes ...int) error {
	var at place
	return p.assignAt(&at, p.findSubstruct(&at, outer, inner, name, indexes), value)
}

// SetType2DataByName switches a field to its Type2 and then stores a value as that
// type. The switch lasts until the instance is Reset or loaded.
func (p *PacketStruct) SetType2DataByName(name string, value any, index ...int) error {
	var at place
	return p.assignAt(&at, p.switchType(&at, p.findName(&at, name, index)), value)
}

// SetArrayType2DataByName is [PacketStruct.SetType2DataByName] for a row of an array.
func (p *PacketStruct) SetArrayType2DataByName(name string, value any, row int, index ...int) error {
	var at place
	return p.assignAt(&at, p.switchType(&at, p.findRow(&at, "", name, row, index)), value)
}

func (p *PacketStruct) switchType(at *place, err error) error {
	if at.Field == nil {
		return err
	}
	f := at.Field
	err = p.in().Switch(f, at.rows())
	if err != nil {
		err, at.Field = p.errorAt(f.Path(at.rows()), err), nil
	}
	return err
}

// SetArrayLengthByName gives an array n rows, given the name of its count field or
// the name or path of the array itself. Through the count of an ArraySizeVariable
// array, as in the C++, all its rows are fresh. Otherwise they keep their values.
func (p *PacketStruct) SetArrayLengthByName(name string, n int) error {
	var at place
	return p.setLength(&at, p.findArray(&at, name, nil), n)
}

// SetSubArrayLengthByName is [PacketStruct.SetArrayLengthByName] for a count that
// stands in a row of another array.
func (p *PacketStruct) SetSubArrayLengthByName(name string, n, row int) error {
	var at place
	return p.setLength(&at, p.findSuffixed(&at, "", name, row, 0, 0), n)
}

// SetSubstructArrayLengthByName is [PacketStruct.SetArrayLengthByName] for a count
// that stands in a substruct, whose repetition defaults to 0.
func (p *PacketStruct) SetSubstructArrayLengthByName(substruct, name string, n int, rep ...int) error {
	var at place
	i, err := p.oneIndex(name, rep)
	if i >= 0 {
		err = p.findSuffixed(&at, substruct, name, i, 0, 0)
	}
	return p.setLength(&at, err, n)
}

func (p *PacketStruct) setLength(at *place, err error, n int) error {
	if at.Field == nil {
		return p.keep(err)
	}
	return p.stored(at.Field, at.rows(), p.in().SetLength(at.Field, at.rows(), n))
}

// SetColorByName stores a colour.
func (p *PacketStruct) SetColorByName(name string, color types.Color, index ...int) error {
	return p.SetDataByName(name, color, index...)
}

// SetSubstructColorByName stores a colour in a substruct, with the indexes of
// [PacketStruct.SetSubstructDataByName]. As in the C++, it does not make the field
// count as set for IfVariableSet.
func (p *PacketStruct) SetSubstructColorByName(substruct, name string, color types.Color, indexes ...int) error {
	var at place
	if err := p.findSubstruct(&at, substruct, "", name, indexes); at.Field == nil {
		return p.keep(err)
	}
	return p.stored(at.Field, at.rows(), p.in().SetColor(at.Field, at.rows(), at.Element, color, false))
}

// SetEquipmentByName stores a piece of equipment.
func (p *PacketStruct) SetEquipmentByName(name string, equipment types.Equipment, index ...int) error {
	return p.SetDataByName(name, equipment, index...)
}

// SetItemByName stores a copy of an item's bytes, of which there may be 10,000.
func (p *PacketStruct) SetItemByName(name string, item []byte) error {
	return p.SetDataByName(name, item)
}

// SetItemArrayDataByName is [PacketStruct.SetItemByName] for a row of an array.
func (p *PacketStruct) SetItemArrayDataByName(name string, item []byte, row int) error {
	return p.SetArrayDataByName(name, item, row)
}

// SetAddToPacketByName leaves a field out of writing and reading, or brings it back.
func (p *PacketStruct) SetAddToPacketByName(name string, include bool) error {
	var at place
	return p.include(&at, p.findName(&at, name, nil), include)
}

// SetArrayAddToPacketByName is [PacketStruct.SetAddToPacketByName] for one row of an array.
func (p *PacketStruct) SetArrayAddToPacketByName(name string, include bool, row int) error {
	var at place
	return p.include(&at, p.findSuffixed(&at, "", name, row, 0, 0), include)
}

func (p *PacketStruct) include(at *place, err error, include bool) error {
	if at.Field == nil {
		return p.keep(err)
	}
	return p.stored(at.Field, at.rows(), p.in().Exclude(at.Field, at.rows(), !include))
}

// Exclude leaves a field out of writing and reading. The field of an array, named
// without its row, is left out of every row, also of those that a load will make.
func (p *PacketStruct) Exclude(name string) error {
	h, err := p.Handle(name)
	if h.route == nil {
		return p.keep(err)
	}
	rows := h.route.rows()
	if slices.Contains(rows, layout.Open) {
		if slices.Max(rows) != layout.Open {
			return p.stored(h.route.Field, rows, fmt.Errorf("%w: give all of the rows or none", ErrIndex))
		}
		rows = nil
	}
	p.in().Extras().Exclude(h.route.Field, rows, true)
	return nil
}

// SetAddTypePacketByName makes a number write as another type that is no wider, from
// the front of its bytes. It changes neither the value nor how the field is read.
func (p *PacketStruct) SetAddTypePacketByName(name string, as types.DataType) error {
	var at place
	if err := p.findName(&at, name, nil); at.Field == nil {
		return p.keep(err)
	}
	return p.stored(at.Field, at.rows(), p.in().WriteAs(at.Field, at.rows(), as))
}

func nth(indexes []int, i int) int {
	if i < len(indexes) {
		return indexes[i]
	}
	return 0
}

// findSuffixed resolves substruct_name_n, or name_n if there is no substruct.
func (p *PacketStruct) findSuffixed(at *place, substruct, name string, n, hint, element int) error {
	if substruct == "" && p.fastRow(at, name, n, element) {
		return nil
	}
	var buf layout.NameBuffer
	flat := buf[:0]
	if substruct != "" {
		flat = layout.AppendSubstruct(flat, substruct)
	}
	flat = append(flat, name...)
	return p.findFlat(at, layout.AppendIndex(flat, n), len(flat), hint, element)
}

func (p *PacketStruct) findRow(at *place, substruct, name string, row int, index []int) error {
	element, err := p.oneIndex(name, index)
	if element < 0 {
		return err
	}
	err = p.findSuffixed(at, substruct, name, row, row, element)
	p.choose(at, name)
	return err
}

// findSubstruct resolves a field of a substruct, or of one inside another.
func (p *PacketStruct) findSubstruct(at *place, outer, inner, name string, indexes []int) error {
	var buf layout.NameBuffer
	flat, reps := layout.AppendSubstruct(buf[:0], outer), 1
	if inner != "" {
		flat, reps = layout.AppendSubstruct(flat, inner), 2
	}
	flat = append(flat, name...)
	stem := len(flat)
	for i := range reps {
		flat = layout.AppendIndex(flat, nth(indexes, i))
	}
	element, err := p.oneIndex(name, indexes[min(reps, len(indexes)):])
	if element < 0 {
		return err
	}
	if entry := p.in().Layout().NameBytes(flat); entry == nil || element != 0 && !entry.Exact || !p.arrive(at, entry.Root, element) {
		err = p.findFlat(at, flat, stem, element, element)
	}
	p.choose(at, name)
	return err
}
