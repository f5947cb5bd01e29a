package ways

import (
	"errors"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peers"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// fields uses typed fields of each field's own type. A server would have a line for each. Where the
// peers lack those lines, one loop for each type stands for them, after handles have sized the arrays.
func fields(w *workload.Workload) Way {
	if p := peers.Of(w); p != nil && p.Fields != nil {
		return Way{Fields, func() (Runner, error) {
			loops, err := p.Fields(w)
			if err != nil {
				return Runner{}, err
			}
			return structWay(w, Fields, func() peers.Loops { return loops }).New()
		}}
	}
	return Way{Fields, func() (Runner, error) {
		p, err := w.Instance()
		if err != nil {
			return Runner{}, err
		}
		shaping, _, err := handleCalls(w, p)
		shaping = slices.DeleteFunc(shaping, func(c handleCall) bool { return c.access != asLength && c.access != asType2 })
		var sets, gets columns
		for _, s := range w.Sets {
			if s.Op != workload.SetLength && s.Op != workload.SetSubLength {
				_, addErr := sets.add(p, s.Place, s.Value)
				err = errors.Join(err, addErr)
			}
		}
		var got []func() any
		for _, g := range w.Gets {
			value, addErr := gets.add(p, g.Place, nil)
			got, err = append(got, value), errors.Join(err, addErr)
		}
		var buf []byte
		return Runner{
			Encode: func(n int) (_ []byte, err error) {
				for ; n > 0 && err == nil; n-- {
					p.Reset()
					if len(shaping) > 0 {
						setByHandle(p, shaping)
					}
					for _, c := range sets {
						c.set(p)
					}
					buf, err = p.AppendTo(buf[:0])
				}
				return buf, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					err = p.LoadPacketData(w.Wire)
					for _, c := range gets {
						c.get(p)
					}
				}
				return errors.Join(err, p.Err())
			},
			Got: func(i int) any { return got[i]() },
		}, err
	}}
}

// columns holds a column for each type that is in use.
type columns []interface {
	set(p *packet.PacketStruct)
	get(p *packet.PacketStruct)
}

type column[T packet.Scalar] struct {
	inRoot   []rootValue[T]
	inRows   []rowValue[T]
	resolved map[string]packet.Field[T]
}

type rootValue[T packet.Scalar] struct {
	field packet.Field[T]
	value T
}

type rowValue[T packet.Scalar] struct {
	rootValue[T]
	rows []int
}

func (c *column[T]) set(p *packet.PacketStruct) {
	for _, v := range c.inRoot {
		_ = v.field.Set(p, v.value)
	}
	for i := range c.inRows {
		v := &c.inRows[i]
		_ = v.field.SetAt(p, v.value, v.rows...)
	}
}

func (c *column[T]) get(p *packet.PacketStruct) {
	inRoot := c.inRoot
	for i := range inRoot {
		inRoot[i].value = inRoot[i].field.Get(p)
	}
	for i := range c.inRows {
		v := &c.inRows[i]
		v.value = v.field.GetAt(p, v.rows...)
	}
}

// add adds a place and its value, which may be nil. It returns a function that gives the value as it is then.
func (all *columns) add(p *packet.PacketStruct, at workload.Place, value any) (func() any, error) {
	switch at.Field.Type {
	case types.DataStructInt8:
		return addTo(all, p, at, convert[uint8](value))
	case types.DataStructInt16:
		return addTo(all, p, at, convert[uint16](value))
	case types.DataStructInt32:
		return addTo(all, p, at, convert[uint32](value))
	case types.DataStructInt64:
		return addTo(all, p, at, convert[uint64](value))
	case types.DataStructSInt8:
		return addTo(all, p, at, convert[int8](value))
	case types.DataStructSInt16:
		return addTo(all, p, at, convert[int16](value))
	case types.DataStructSInt32:
		return addTo(all, p, at, convert[int32](value))
	case types.DataStructSInt64:
		return addTo(all, p, at, convert[int64](value))
	case types.DataStructFloat:
		return addTo(all, p, at, convert[float32](value))
	}
	text, _ := value.(string)
	return addTo(all, p, at, text)
}

func convert[T uint8 | uint16 | uint32 | uint64 | int8 | int16 | int32 | int64 | float32](value any) T {
	switch v := value.(type) {
	case uint64:
		return T(v)
	case int64:
		return T(v)
	case float32:
		return T(v)
	}
	return 0
}

func addTo[T packet.Scalar](all *columns, p *packet.PacketStruct, at workload.Place, value T) (func() any, error) {
	var c *column[T]
	for _, other := range *all {
		if same, ok := other.(*column[T]); ok {
			c = same
		}
	}
	if c == nil {
		c = new(column[T])
		*all = append(*all, c)
	}
	path := at.Field.Path(nil)
	field, err := packet.FieldOf[T](p, path)
	if len(at.Rows) == 0 {
		i := len(c.inRoot)
		c.inRoot = append(c.inRoot, rootValue[T]{field, value})
		return func() any { return c.inRoot[i].value }, err
	}
	// All rows of a field share one typed field.
	if c.resolved == nil {
		c.resolved = map[string]packet.Field[T]{}
	}
	if _, ok := c.resolved[path]; !ok {
		c.resolved[path] = field
	}
	i := len(c.inRows)
	c.inRows = append(c.inRows, rowValue[T]{rootValue[T]{c.resolved[path], value}, slices.Clone(at.Rows)})
	return func() any { return c.inRows[i].value }, err
}
