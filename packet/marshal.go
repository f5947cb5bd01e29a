package packet

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
)

// MarshalJSON returns the fields as an object, in wire order. It leaves out those
// that still have their initial value and are absent, or would count as set if given.
//
// An array is a list of objects or of plain values, a substruct an object, and a Size above 1 a list.
// A colour is "#rrggbb", equipment {"model":1,"color":"#...","highlight":"#..."},
// and raw bytes and items are hex. Text that is not UTF-8 is {"hex":"..."}. A float
// that JSON has no number for is "Infinity", "-Infinity", "NaN" or "NaN:0x" and its
// bits. Of several fields with one name, those before the last are name#1, name#2.
// In the cases of a Switch, the bare name is that of the field whose case holds.
//
// After a failed load, rows that only a count stands for are left out. Otherwise their
// text is limited as their memory would be, and an excess matches [ErrLimit].
func (p *PacketStruct) MarshalJSON() ([]byte, error) {
	if p.in().IsReleased() {
		return nil, ErrReleased
	}
	if fault := p.in().Settle(); fault != nil {
		return nil, fieldError(fault)
	}
	var rows layout.RowPath
	w := marshaler{PacketStruct: p, budget: interp.NewBudget(&p.in().Template().Limits, 0)}
	text := w.appendGroup(nil, p.in().Layout().Root.Group, rows[:0])
	if w.err != nil {
		return nil, w.err
	}
	return text, nil
}

type marshaler struct {
	*PacketStruct
	// budget bounds the text for rows that only a count stands for, since they cost nothing to set.
	budget interp.Budget
	err    error
}

func (w *marshaler) appendGroup(dst []byte, g *layout.Group, rows []int) []byte {
	dst = append(dst, '{')
	start := len(dst)
	for _, m := range g.Members {
		if !w.shows(m, rows) {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		key := m.Key
		if m.IsRival() && w.in().ChosenMember(g.Find(m.Def.Name), rows) == m {
			key = m.Def.Name
		}
		dst = w.appendMember(append(jsontree.AppendString(dst, key), ':'), m, rows)
	}
	return append(dst, '}')
}

func (p *PacketStruct) shows(m *layout.Member, rows []int) bool {
	in := p.in()
	for _, g := range m.Reps {
		if len(g.Members) == 0 || slices.ContainsFunc(g.Members, func(m *layout.Member) bool { return p.shows(m, rows) }) {
			return true
		}
	}
	return slices.ContainsFunc(m.Fields, func(f *layout.Field) bool {
		if !in.IsInitial(f, rows) {
			return true
		}
		if f.Def.Role == schema.Opcode {
			return false // The first of several opcodes goes without saying, as an only one does.
		}
		// A count without rows writes fresh ones, which leaving the list out does too.
		unsized := f.IsClassicArray() && f.HasRows() && !in.Count(f, rows).IsZero()
		// Likewise, a default that was never stored must not come back as stored.
		return !unsized && !in.WouldMark(f, rows) && p.present(f, rows)
	})
}

func (w *marshaler) appendMember(dst []byte, m *layout.Member, rows []int) []byte {
	if len(m.Fields) > 0 && m.Fields[0].IsArray() {
		return w.appendRows(dst, m.Fields[0], rows)
	}
	n := len(m.Reps) + len(m.Fields)
	if n > 1 {
		dst = append(dst, '[')
	}
	for i := range n {
		if i > 0 {
			dst = append(dst, ',')
		}
		if len(m.Reps) > 0 {
			dst = w.appendGroup(dst, m.Reps[i], rows)
		} else {
			dst = jsonvalue.Append(dst, w.in(), m.Fields[i], rows)
		}
	}
	if n > 1 {
		dst = append(dst, ']')
	}
	return dst
}

func (w *marshaler) appendRows(dst []byte, array *layout.Field, rows []int) []byte {
	in, n := w.in(), 0
	if array.HasRows() {
		n = in.Length(array, rows)
	}
	dst = append(dst, '[')
	for i := 0; i < n && w.err == nil; i++ {
		row := append(rows, i) //nolint:gocritic // The rows take turns with the spare capacity, and none is kept.
		start := len(dst)
		inMemory := in.HasRow(array.Rows, row)
		if !inMemory && in.Peek().LoadFailed {
			break
		}
		if i > 0 {
			dst = append(dst, ',')
		}
		if element := array.Element(); element != nil {
			dst = w.appendMember(dst, element, row)
		} else {
			dst = w.appendGroup(dst, array.Rows.Group, row)
		}
		if !inMemory && w.err == nil {
			w.err = w.got(array, rows, w.budget.Spend(max(len(dst)-start, leastRowCost), 1))
		}
	}
	return append(dst, ']')
}

// leastRowCost is what a row that is not in memory takes from a budget for the time to visit it.
const leastRowCost = 32
