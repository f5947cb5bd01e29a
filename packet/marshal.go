package packet

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
)

// MarshalJSON returns the fields as an object, in wire order. It leaves out those
// that still have their initial value and are absent, or would count as set if given.
//
// An array is a list of objects, a substruct an object, and a Size above 1 a list.
// A colour is "#rrggbb", equipment {"model":1,"color":"#...","highlight":"#..."},
// and raw bytes and items are hex. Text that is not UTF-8 is {"hex":"..."}. A float
// that JSON has no number for is "Infinity", "-Infinity", "NaN" or "NaN:0x" and its
// bits. Of several fields with one name, those before the last are name#1, name#2.
func (p *PacketStruct) MarshalJSON() ([]byte, error) {
	if err := p.in().Settle(); err != nil {
		return nil, err
	}
	var rows layout.RowPath
	return p.appendGroup(nil, p.in().Layout().Root.Group, rows[:0]), nil
}

func (p *PacketStruct) appendGroup(dst []byte, g *layout.Group, rows []int) []byte {
	dst = append(dst, '{')
	start := len(dst)
	for _, m := range g.Members {
		if !p.shows(m, rows) {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = p.appendMember(append(jsonvalue.AppendString(dst, m.Key), ':'), m, rows)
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
		// A count without rows writes fresh ones, which leaving the list out does too.
		unsized := f.IsClassicArray() && f.HasRows() && !in.Count(f, rows).IsZero()
		// Likewise, a default that was never stored must not come back as stored.
		return !unsized && !in.WouldMark(f, rows) && p.present(f, rows)
	})
}

func (p *PacketStruct) appendMember(dst []byte, m *layout.Member, rows []int) []byte {
	n, isArray := len(m.Reps)+len(m.Fields), len(m.Fields) > 0 && m.Fields[0].IsArray()
	if isArray {
		n = 0
	}
	if isArray && m.Fields[0].HasRows() {
		n = p.in().Length(m.Fields[0], rows)
	}
	if isArray || n > 1 {
		dst = append(dst, '[')
	}
	for i := range n {
		if i > 0 {
			dst = append(dst, ',')
		}
		switch {
		case isArray:
			dst = p.appendGroup(dst, m.Inner(), append(rows, i))
		case len(m.Reps) > 0:
			dst = p.appendGroup(dst, m.Reps[i], rows)
		default:
			dst = jsonvalue.Append(dst, p.in(), m.Fields[i], rows)
		}
	}
	if isArray || n > 1 {
		dst = append(dst, ']')
	}
	return dst
}
