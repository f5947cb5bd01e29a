package packet

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
)

// GetJSON returns the whole value of one field, in the form that it has in
// [PacketStruct.MarshalJSON]. The field cannot be an array. The result is nil for a
// field that only other versions have.
func (p *PacketStruct) GetJSON(h Handle, index ...int) ([]byte, error) {
	var at place
	if err := p.followToValue(&at, h, index); at.Field == nil {
		return nil, err
	}
	if err := p.in().CheckRow(at.Field.Body, at.rows()); err != nil {
		return nil, p.got(at.Field, at.rows(), err)
	}
	return jsonvalue.Append(nil, p.in(), at.Field, at.rows()), nil
}

// SetJSON stores the whole value of one field, given in a form that
// [PacketStruct.UnmarshalJSON] takes. The field cannot be an array. If it counts an
// array beside it, the array keeps the rows that are within the new count.
func (p *PacketStruct) SetJSON(h Handle, value []byte, index ...int) error {
	var at place
	if err := p.followToValue(&at, h, index); at.Field == nil {
		return p.keep(err)
	}
	return p.stored(at.Field, at.rows(), p.storeJSON(at.Field, at.rows(), value))
}

// followToValue resolves a use of h that must name a whole field that is not an array.
func (p *PacketStruct) followToValue(at *place, h Handle, index []int) error {
	err := p.follow(at, h, index)
	f := at.Field
	switch {
	case f == nil:
		return err
	case f.IsArray():
		err = fmt.Errorf("%w: an array has no value of its own; name a field of its rows", ErrType)
	case at.Element > 0:
		err = fmt.Errorf("%w: JSON holds the whole field, not its element %d", ErrIndex, at.Element)
	default:
		return nil
	}
	err = p.got(f, at.rows(), err)
	at.Field = nil
	return err
}

func (p *PacketStruct) storeJSON(f *layout.Field, rows []int, value []byte) error {
	node, err := jsontree.Parse(value)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	in := p.in()
	if err := jsonvalue.Store(in, f, rows, node); err != nil {
		return err
	}
	// A classic array whose rows disagree with its count would be written with fresh rows.
	for _, array := range f.Counts {
		if array.IsClassicArray() && array.Body == f.Body {
			n := min(in.Count(array, rows).Bits, math.MaxInt32)
			if err := in.SetRows(array, rows, int(n), false); err != nil {
				return err
			}
		}
	}
	return nil
}
