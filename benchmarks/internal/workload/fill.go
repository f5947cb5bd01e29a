package workload

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unique"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// filler makes up the values of a workload that has no recording. Like the
// recordings, it leaves fields with "unknown" in their name alone.
type filler struct {
	*Workload
	rand *rand.Rand
	rows [2]int // of an array, and of an array within one
	// latest holds the last value of each field, which is the one that conditions see.
	latest map[*layout.Field]any
}

func (w *Workload) fill(rows, innerRows int) error {
	if err := w.compile(); err != nil {
		return err
	}
	f := filler{w, rand.New(rand.NewPCG(1, 2)), [2]int{rows, innerRows}, map[*layout.Field]any{}}
	f.body(w.Layout.Root, nil)
	p, err := w.Instance()
	if err != nil {
		return err
	}
	Run(p, w.Calls())
	w.Wire, err = p.Serialize()
	if err != nil {
		return err
	}
	w.Enveloped = eq2.HasEnvelope(p.GetOpcodeName(), p.GetOpcodeType())
	w.Payload, err = eq2.Serialize(p, InnerOpcode)
	return err
}

func (f *filler) body(b *layout.Body, rows []int) {
	for _, field := range b.Fields {
		delete(f.latest, field)
		switch {
		case field.Member == nil || slices.ContainsFunc(field.Guards, f.fails):
		case field.IsArray():
			if field.HasRows() {
				n, _ := f.latest[field.Count.Field].(uint64)
				for row := range int(n) {
					f.body(field.Rows, append(slices.Clone(rows), row))
				}
			}
		case len(field.Counts) > 0:
			f.count(Place{field, rows})
		case !strings.Contains(field.Def.Name, "unknown"):
			f.value(Place{field, rows})
		}
	}
}

func (f *filler) count(at Place) {
	n := f.rows[len(at.Rows)]
	call := Call{Op: SetLength, Name: at.Field.Name, Count: int32(n), Value: uint64(n)}
	if len(at.Rows) > 0 {
		call.Op, call.Row = SetSubLength, int32(at.Rows[0])
	}
	if n > 0 {
		f.add(call, at, at.Field.Type)
	}
}

func (f *filler) value(at Place) {
	field := at.Field
	t, switched := field.Type, field.KeepsType != nil && f.fails(field.KeepsType)
	if switched {
		t = field.Def.Type2
	}
	call := Call{Name: field.Name, Value: f.invent(field, t)}
	switch steps := at.Steps(); {
	case switched && len(at.Rows) == 1:
		call.Op, call.Row = SetArrayType2, int32(at.Rows[0])
	case switched:
		call.Op, call.Name = SetType2, at.flatName()
	case len(at.Rows) == 2:
		call.Op, call.Row, call.Inner = SetSubArray, int32(at.Rows[0]), int32(at.Rows[1])
	case len(at.Rows) == 1:
		call.Op, call.Row = SetArray, int32(at.Rows[0])
	case len(steps) == 1:
		call.Op, call.Row = SetSubstruct, int32(steps[0].Index)
		call.Substruct, call.Name = steps[0].Member.Key, field.Member.Key
	}
	f.add(call, at, t)
}

func (f *filler) add(call Call, at Place, t types.DataType) {
	f.latest[at.Field] = call.Value
	call.Name, call.Substruct = literal(call.Name), literal(call.Substruct)
	f.Sets = append(f.Sets, Set{call, at})
	if t != types.DataStructChar { // the recordings do not read chars back either
		f.Gets = append(f.Gets, Get{literal(at.flatName()), t, call.Value, at})
	}
}

// literal returns a shared copy of a name, as a string literal in a program would be. A name
// that pointed into the definition would compare unrealistically fast.
func literal(name string) string { return unique.Make(name).Value() }

const prose = "two more for the lower caves and bring a lantern"

// invent returns a value that is not zero.
func (f *filler) invent(field *layout.Field, t types.DataType) any {
	switch {
	case t.IsString() || t == types.DataStructChar:
		return prose[f.rand.IntN(30):][:8+f.rand.IntN(9)]
	case t.IsFloat():
		return float32(1+f.rand.IntN(4000)) / 4
	}
	limit := min(uint64(1)<<(8*t.Width()-1)-1, 100_000)
	if field.Def.Threshold > 0 {
		limit = 2 * uint64(field.Def.Threshold) // both forms, about equally often
	}
	n := 1 + f.rand.Uint64N(limit)
	if t.IsSigned() {
		return int64(n)
	}
	return n
}

// fails evaluates one of the emulator's conditions on the values made so far.
func (f *filler) fails(c *layout.Cond) bool {
	switch c.Op {
	case layout.All:
		return slices.ContainsFunc(c.Args, f.fails)
	case layout.Any:
		return !slices.ContainsFunc(c.Args, func(c *layout.Cond) bool { return !f.fails(c) })
	case layout.Not:
		return !f.fails(c.Args[0])
	case layout.IsMarked:
		return f.latest[c.Ref.Field] == nil
	case layout.NumberIs:
		n, _ := f.latest[c.Ref.Field].(uint64)
		return n < c.Low || n > c.High
	}
	return true
}
