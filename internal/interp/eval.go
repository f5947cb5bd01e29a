package interp

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// machine is what the encoder, the decoder and a view share: it evaluates expressions.
type machine struct {
	*Program
	settings *Settings

	// A bit field goes on in the byte before bitEnd, which has spareBits unused bits,
	// if nothing else has come between.
	bitEnd, spareBits int
	emptyRows         int
	// rest is the input that a test of the bytes left sees.
	rest remainder
}

// remainder is what is left of some input: whole bytes, and the spare bits of the byte before.
type remainder struct {
	bytes, spare int
	spareIsZero  bool
}

func remainderOf(in []byte, pos, spare int) remainder {
	return remainder{len(in) - pos, spare, spare == 0 || in[pos-1]&(1<<spare-1) == 0}
}

// bytesFor returns how many bytes are left for steps of a size. The spare bits of the
// last byte count as one if the steps are to be read from them.
func (r remainder) bytesFor(size step.Size) int {
	if r.bytes == 0 && size.FitsIn(r.spare, r.spareIsZero) {
		return 1
	}
	return r.bytes
}

// spare returns how many bits of the byte before pos a bit field may go on in.
func (m *machine) spare(pos int) int {
	if m.bitEnd == pos {
		return m.spareBits
	}
	return 0
}

// bit returns the position in bits.
func (m *machine) bit(pos int) int64 { return 8*int64(pos) - int64(m.spare(pos)) }

// endRow counts the row at c if it took no bytes, and refuses too many such rows.
func (m *machine) endRow(c *cursor, pos int) error {
	if c.row < 0 || c.start != m.bit(pos) {
		return nil
	}
	m.emptyRows++
	if m.emptyRows > m.limits.EmptyRows {
		return fmt.Errorf("the rows that take no bytes are %w of %d", buffer.ErrLimit, m.limits.EmptyRows)
	}
	return nil
}

// number evaluates an expression in the row on top of s.
func (m *machine) number(e *step.Expr, s stack) number.Value {
	switch e.Op {
	case step.Const:
		return e.Number
	case step.Load:
		at := m.locate(&e.Ref)
		return e.Test.Masked(at.first(&s[e.Field.Body.Depth]))
	case step.Choose:
		if m.holds(e.Args[0], s) {
			return m.number(e.Args[1], s)
		}
		return m.number(e.Args[2], s)
	case step.Find:
		var room [fullDepth]cursor
		if f, found := m.find(e.Search, s, room[:0]); f != nil {
			return m.number(e.Then[f], found)
		}
		return number.Value{}
	default:
		return number.Truth(m.holds(e, s))
	}
}

// holds evaluates a condition in the row on top of s.
func (m *machine) holds(e *step.Expr, s stack) bool {
	switch e.Op {
	case step.Const, step.Choose, step.Find:
		return m.number(e, s).Bits != 0
	case step.All, step.Any:
		for _, arg := range e.Args {
			if m.holds(arg, s) == (e.Op == step.Any) {
				return e.Op == step.Any
			}
		}
		return e.Op == step.All
	case step.Not:
		return !m.holds(e.Args[0], s)
	case step.IsOn:
		return *(*byte)(s[e.State.Body.Depth].at(imageSpace, uintptr(e.State.Offset)))&e.State.Bit != 0
	case step.Flag:
		return m.settings != nil && m.settings.Flags[e.Text]
	case step.Option:
		return m.settings.options(e.Field, s[:e.Field.Body.Depth+1])&e.Number.Bits != 0
	case step.Remaining:
		return e.Test.Holds(number.Int(int64(m.rest.bytesFor(*e.Tail))))
	default:
		return m.valueHolds(e, &s[e.Field.Body.Depth])
	}
}

// valueHolds evaluates a condition on the value of a field, whose row is at c.
func (m *machine) valueHolds(e *step.Expr, c *cursor) bool {
	switch at := m.locate(&e.Ref); e.Op {
	case step.First:
		return e.Test.Holds(at.first(c))
	case step.Some:
		return e.Test.AnyHolds(at.bytes(c, e.Field.Elements), at.Format)
	case step.NotEmpty:
		value := at.bytes(c, e.Field.Elements)
		return at.Storage != layout.InImage && len(value) > 0 || !number.AllZero(value)
	case step.IsText:
		value := at.bytes(c, e.Field.Elements)
		if at.Storage == layout.InImage {
			value = number.Chars(value)
		}
		return string(value) == e.Text
	case step.NotNil:
		return !at.isNil(c)
	default:
		panic(fmt.Sprint("interp: an expression of kind ", e.Op))
	}
}

// find returns the field that a search finds, or nil, and the stack of its row, which it builds in room.
func (m *machine) find(search *layout.Search, s, room stack) (*layout.Field, stack) {
	s = s[:search.Scope.Depth+1]
	f, path := search.Find(s.path(), func(body *layout.Body, path layout.RowPath) (int, bool) {
		if d := body.Depth; d < len(s) && s[d].standIn == body {
			return s[d].count, true
		}
		return m.rows[body.ID].given(m.follow(body.Parent, path, s, room).top())
	})
	if f == nil {
		return nil, nil
	}
	return f, m.follow(f.Body, path, s, room)
}

// follow builds in room the stack of a row. It sees the rows that the loops of s see.
func (m *machine) follow(body *layout.Body, path layout.RowPath, s, room stack) stack {
	room = append(room[:0], s[0])
	for depth, inner := range body.Chain {
		room = append(room, cursor{})
		if depth+1 < len(s) && s[depth+1].standIn == inner {
			*room.top() = s[depth+1]
		}
		m.rows[inner.ID].seek(room.top(), &room[depth], path[depth])
	}
	return room
}
