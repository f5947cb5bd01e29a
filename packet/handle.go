package packet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Handle is a name or path that has been resolved, so that using it takes no lookup.
// It is safe for concurrent use, and fits every instance of the layout that it was
// resolved on: the same definition of the same builder, and for a definition with
// version tests the same range of clients. On any other instance, also on one from
// after a reload, using it is an error that matches [ErrHandle].
//
// The methods that take a Handle follow the rules of those that take a name. Their
// index gives the rows that the name left open, outermost first, and then the element.
type Handle struct {
	layout *layout.Layout
	*handle
}

type handle struct {
	name     string
	location layout.Location // of field
	// field is set when the handle takes an index for each of its depth rows, and no others.
	// Otherwise depth is -1.
	field *layout.Field
	depth int
	route *place // nil if only other versions have the name
}

// Handle resolves a name or path. The field of an array may be named without its
// rows, as item_id or items[].item_id. A name that only other versions have gives a
// handle that does nothing.
func (p *PacketStruct) Handle(name string) (Handle, error) {
	t := p.in().Template()
	h := Handle{t.Layout, &handle{name: name, depth: -1}}
	if r, ok := t.Layout.Route(name); ok {
		h.route = &place{r}
		if r.Element == 0 && r.Field.Rivals == nil && !slices.ContainsFunc(h.route.rows(), func(row int) bool { return row != layout.Open }) {
			h.location, h.field, h.depth = r.Field.Location, r.Field, r.Field.Body.Depth
		}
		return h, nil
	}
	switch {
	case t.AnyVersionHas(name):
		return h, p.skip(name)
	case strings.ContainsAny(name, ".["):
		return h, p.errorAt(name, &unknownName{name, t.Layout.Paths})
	}
	return h, p.errorAt(name, unknownFlatName(t, name))
}

// fitting returns the instance if it has the layout of h, h has a field, and index is just its rows.
func (p *PacketStruct) fitting(h Handle, index []int) *value.Instance {
	if in, l := p.shell().Compiled(); l != nil && l == h.layout && len(index) == h.depth {
		return in
	}
	return nil
}

// last returns the last index, or 0 if there is none.
func last(index []int) int {
	if len(index) == 0 {
		return 0
	}
	return index[len(index)-1]
}

// follow resolves any use of h.
func (p *PacketStruct) follow(at *place, h Handle, index []int) error {
	switch {
	case h.layout == nil:
		return p.errorAt("(handle)", fmt.Errorf("%w: it is the zero Handle", ErrHandle))
	case h.layout != p.in().Layout():
		return p.errorAt(h.name, fmt.Errorf("%w: it was resolved on an instance of %s v%v", ErrHandle, h.layout.Struct.Name, h.layout.Struct.Version))
	case h.route == nil:
		return p.skip(h.name)
	case p.findChosen(at, h.name, index):
		return nil
	}
	*at = *h.route
	if at.fill(index) {
		p.choose(at, h.name)
		return nil
	}
	at.Field = nil
	// The element may be one that only another version has.
	indexes := slices.Clone(index)
	if p.in().Template().AnyVersion(h.name, func(l *layout.Layout) bool {
		r, ok := l.Route(h.name)
		return ok && (&place{r}).fill(indexes)
	}) {
		return p.skip(h.name)
	}
	return p.errorAt(h.name, fmt.Errorf("%w: %v does not fit %s", ErrIndex, indexes, h.route.Field.Path(h.route.rows())))
}

// SetUint stores a number.
func (p *PacketStruct) SetUint(h Handle, v uint64, index ...int) error {
	return p.setNumber(h, number.Uint(v), index)
}

// SetInt stores a number.
func (p *PacketStruct) SetInt(h Handle, v int64, index ...int) error {
	return p.setNumber(h, number.Int(v), index)
}

// SetFloat32 stores a number.
func (p *PacketStruct) SetFloat32(h Handle, v float32, index ...int) error {
	return p.setNumber(h, number.Single(v), index)
}

// SetFloat64 stores a number.
func (p *PacketStruct) SetFloat64(h Handle, v float64, index ...int) error {
	return p.setNumber(h, number.Double(v), index)
}

// SetBool stores 1 or 0.
func (p *PacketStruct) SetBool(h Handle, v bool, index ...int) error {
	return p.setNumber(h, number.Truth(v), index)
}

func (p *PacketStruct) setNumber(h Handle, v number.Value, index []int) error {
	if in := p.fitting(h, index); in != nil {
		if in.PutNumber(&h.location, nth(index, 0), last(index), v) {
			return nil
		}
		return p.stored(h.field, index, in.SetNumber(h.field, index, 0, v))
	}
	var at place
	if err := p.follow(&at, h, index); at.Field == nil {
		return p.keep(err)
	}
	return p.stored(at.Field, at.rows(), p.in().SetNumber(at.Field, at.rows(), at.Element, v))
}

// SetString stores text.
func (p *PacketStruct) SetString(h Handle, v string, index ...int) error {
	if in := p.fitting(h, index); in != nil {
		if in.PutString(&h.location, nth(index, 0), last(index), v) {
			return nil
		}
		return p.stored(h.field, index, in.SetString(h.field, index, 0, v))
	}
	var at place
	return p.assignAt(&at, p.follow(&at, h, index), v)
}

// SetBytes stores a copy of raw bytes, an item, text, or elements of one byte each.
func (p *PacketStruct) SetBytes(h Handle, v []byte, index ...int) error {
	var at place
	return p.assignAt(&at, p.follow(&at, h, index), v)
}

// SetColor stores a colour.
func (p *PacketStruct) SetColor(h Handle, v types.Color, index ...int) error {
	var at place
	return p.assignAt(&at, p.follow(&at, h, index), v)
}

// SetEquipment stores a piece of equipment.
func (p *PacketStruct) SetEquipment(h Handle, v types.Equipment, index ...int) error {
	var at place
	return p.assignAt(&at, p.follow(&at, h, index), v)
}

// SetLength is [PacketStruct.SetArrayLengthByName] for the handle of an array or its count.
func (p *PacketStruct) SetLength(h Handle, n int, index ...int) error {
	var at place
	return p.setLength(&at, p.follow(&at, h, index), n)
}

// SwitchToType2 switches a field to its Type2, as which values are then stored.
func (p *PacketStruct) SwitchToType2(h Handle, index ...int) error {
	var at place
	return p.keep(p.switchType(&at, p.follow(&at, h, index)))
}

// GetUint returns a number.
func (p *PacketStruct) GetUint(h Handle, index ...int) (uint64, error) {
	return p.handleBits(h, index, asUint64)
}

// GetInt returns a number.
func (p *PacketStruct) GetInt(h Handle, index ...int) (int64, error) {
	bits, err := p.handleBits(h, index, asInt64)
	return int64(bits), err
}

// GetFloat32 returns a number.
func (p *PacketStruct) GetFloat32(h Handle, index ...int) (float32, error) {
	bits, err := p.handleBits(h, index, asFloat32)
	return math.Float32frombits(uint32(bits)), err
}

// GetFloat64 returns a number.
func (p *PacketStruct) GetFloat64(h Handle, index ...int) (float64, error) {
	bits, err := p.handleBits(h, index, asFloat64)
	return math.Float64frombits(bits), err
}

// GetBool returns a bool, or a number that is 0 or 1.
func (p *PacketStruct) GetBool(h Handle, index ...int) (bool, error) {
	bits, err := p.handleBits(h, index, asBool)
	return bits != 0, err
}

func (p *PacketStruct) handleBits(h Handle, index []int, as number.Format) (uint64, error) {
	if in := p.fitting(h, index); in != nil {
		if bits, ok := in.FetchNumber(&h.location, nth(index, 0), last(index), as); ok {
			return bits, nil
		}
		return p.bits(h.field, index, 0, as)
	}
	var at place
	if err := p.follow(&at, h, index); at.Field == nil {
		return 0, err
	}
	return p.bits(at.Field, at.rows(), at.Element, as)
}

// GetString returns a string, or the chars of a field up to the first zero.
func (p *PacketStruct) GetString(h Handle, index ...int) (string, error) {
	if in := p.fitting(h, index); in != nil {
		if s, ok := in.FetchString(&h.location, nth(index, 0), last(index)); ok {
			return s, nil
		}
		s, err := in.String(h.field, index)
		return s, p.got(h.field, index, err)
	}
	var at place
	return p.stringAt(&at, p.follow(&at, h, index))
}

// GetBytes returns a copy of what [PacketStruct.SetBytes] stores.
func (p *PacketStruct) GetBytes(h Handle, index ...int) ([]byte, error) {
	var at place
	return p.bytesAt(&at, p.follow(&at, h, index))
}

// GetColor returns a colour.
func (p *PacketStruct) GetColor(h Handle, index ...int) (types.Color, error) {
	var at place
	return p.colorAt(&at, p.follow(&at, h, index))
}

// GetEquipment returns a piece of equipment.
func (p *PacketStruct) GetEquipment(h Handle, index ...int) (types.Equipment, error) {
	var at place
	return p.equipmentAt(&at, p.follow(&at, h, index))
}

// GetLength returns the number of rows, given the handle of an array or its count.
func (p *PacketStruct) GetLength(h Handle, index ...int) (int, error) {
	var at place
	return p.lengthAt(&at, p.follow(&at, h, index))
}
