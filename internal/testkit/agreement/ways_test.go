package agreement

import (
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	store "git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// spot is one element of a field in one row.
type spot struct {
	*layout.Field
	rows    []int
	element int
	// pointer is the innermost substruct of the row that Go holds behind a pointer, or nil.
	pointer *layout.Member
}

// isOptional reports whether the Go field must itself tell whether it is given.
func (at spot) isOptional() bool {
	return at.Optional && (at.pointer == nil || !at.IsOptionalOnlyAs(at.pointer))
}

// countsFromAbove reports whether the field is a count that is above 0 for no rows.
func (at spot) countsFromAbove() bool { return len(at.Counts) > 0 && at.Counts[0].CountAdd < 0 }

// canBeEmpty reports whether optional bytes or rows can be given with no content.
func (at spot) canBeEmpty() bool {
	return !at.isOptional() || at.Part != nil && at.Part.Announcer != nil && at.Def.Text.Length == 0
}

// length is the number of rows of an array, as a value to set or get.
type length int

// type2 is a value that a field takes as its Type2.
type type2 struct{ value any }

// way reaches the fields of an instance. Values are uint64, int64, float64, string,
// []byte, colours, equipment, length and type2. Errors of setters stay on the instance.
type way interface {
	set(at spot, x any)
	// get returns a value of the type that like has.
	get(at spot, like any) (any, error)
	instance() *store.Instance
}

func instance(p *packet.PacketStruct) *store.Instance { return private.Of(p) }

// like returns a value of the type that a field is reached by.
func like(f *layout.Field) any {
	switch {
	case f.IsArray():
		return length(0)
	case f.Storage == layout.InTexts:
		return ""
	case f.Storage == layout.InSlots:
		return []byte(nil)
	case f.Type == types.DataStructColor:
		return types.Color{}
	case f.Type == types.DataStructEquipment:
		return types.Equipment{}
	case f.Type.IsFloat():
		return float64(0)
	case f.Format.Kind == number.Signed:
		return int64(0)
	}
	return uint64(0)
}

type names struct{ *packet.PacketStruct }

func (p names) instance() *store.Instance { return instance(p.PacketStruct) }

// name is the emulator's flattened name where that is sure to lead to the spot, and else the path.
func (p names) name(at spot) string {
	flat := at.Name
	if len(at.rows) == 1 {
		flat += "_" + strconv.Itoa(at.rows[0])
	}
	if len(at.rows) < 2 && at.Rivals == nil {
		r, ok := instance(p.PacketStruct).Layout().Route(flat)
		if ok && r.Field == at.Field && slices.Equal(r.Rows[:len(at.rows)], at.rows) {
			return flat
		}
	}
	return at.Path(at.rows)
}

func (at spot) index() []int {
	if at.Elements > 1 && at.element > 0 {
		return []int{at.element}
	}
	return nil
}

func (p names) set(at spot, x any) {
	switch x := x.(type) {
	case length:
		_ = p.SetArrayLengthByName(at.Path(at.rows), int(x))
	case type2:
		_ = p.SetType2DataByName(p.name(at), x.value, at.index()...)
	default:
		_ = p.SetDataByName(p.name(at), x, at.index()...)
	}
}

func (p names) get(at spot, like any) (any, error) {
	name, index := p.name(at), at.index()
	switch like.(type) {
	case length:
		n, err := p.GetArrayLengthByName(at.Path(at.rows))
		return length(n), err
	case string:
		return p.GetStringByName(name)
	case []byte:
		return p.GetBytesByName(name)
	case types.Color:
		return p.GetColorByName(name, index...)
	case types.Equipment:
		return p.GetEquipmentByName(name, index...)
	case float64:
		return p.GetFloat64ByName(name, index...)
	case int64:
		return p.GetInt64ByName(name, index...)
	}
	return p.GetUint64ByName(name, index...)
}

type handles struct {
	*packet.PacketStruct
	resolved map[*layout.Field]packet.Handle
}

func (p handles) instance() *store.Instance { return instance(p.PacketStruct) }

func (p handles) handle(at spot) (packet.Handle, []int) {
	h, ok := p.resolved[at.Field]
	if !ok {
		h, _ = p.Handle(at.Path(nil)) // Using the zero handle is an error.
		p.resolved[at.Field] = h
	}
	return h, slices.Concat(at.rows, at.index())
}

func (p handles) set(at spot, x any) {
	switch h, index := p.handle(at); x := x.(type) {
	case length:
		_ = p.SetLength(h, int(x), index...)
	case type2:
		_ = p.SwitchToType2(h, index...)
		p.set(at, x.value)
	case string:
		_ = p.SetString(h, x, index...)
	case []byte:
		_ = p.SetBytes(h, x, index...)
	case types.Color:
		_ = p.SetColor(h, x, index...)
	case types.Equipment:
		_ = p.SetEquipment(h, x, index...)
	case float64:
		_ = p.SetFloat64(h, x, index...)
	case int64:
		_ = p.SetInt(h, x, index...)
	default:
		_ = p.SetUint(h, x.(uint64), index...)
	}
}

func (p handles) get(at spot, like any) (any, error) {
	h, index := p.handle(at)
	switch like.(type) {
	case length:
		n, err := p.GetLength(h, index...)
		return length(n), err
	case string:
		return p.GetString(h, index...)
	case []byte:
		return p.GetBytes(h, index...)
	case types.Color:
		return p.GetColor(h, index...)
	case types.Equipment:
		return p.GetEquipment(h, index...)
	case float64:
		return p.GetFloat64(h, index...)
	case int64:
		return p.GetInt(h, index...)
	}
	return p.GetUint(h, index...)
}
