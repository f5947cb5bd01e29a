package interp

import (
	"fmt"
	"math/bits"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// machine is what the encoder, the decoder and a view share: it evaluates expressions.
type machine struct {
	*Program
	settings *Settings

	// A bit field goes on in the byte before bitEnd, which has spareBits unused bits,
	// if nothing else has come between.
	bitEnd, spareBits int
	lowFirst          bool // the order in which that byte is being filled
	emptyRows         int
	// rest is the input that a test of the bytes left sees.
	rest remainder
}

// remainder is what is left of some input: whole bytes, and the spare bits of the byte before.
type remainder struct {
	bytes, spare int
	spareIsZero  bool
}

func (m *machine) remainderOf(in []byte, pos, spare int) remainder {
	mask := byte(1<<spare - 1)
	if m.lowFirst {
		mask = bits.Reverse8(mask)
	}
	return remainder{len(in) - pos, spare, spare == 0 || in[pos-1]&mask == 0}
}

// startBits returns how many spare bits before pos a step goes on in.
func (m *machine) startBits(s *step.Bits, pos int) (spare int, err error) {
	if s.Count == 0 {
		return 0, nil
	}
	if m.spare(pos) > 0 && m.lowFirst != s.Rule.LowFirst() {
		return 0, fmt.Errorf(`%w: bit fields of two orders share a byte; put <Data Type="align"/> between them`, step.ErrType)
	}
	m.lowFirst = s.Rule.LowFirst()
	return m.spare(pos), nil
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
		return e.Of(at.first(&s[e.Field.Body.Depth]))
	case step.Last:
		return e.Format.Value(s.top().last)
	case step.Ones:
		return number.Uint(m.ones(e, s))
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

// ones counts the set bits of a field, or of the words of a list.
func (m *machine) ones(e *step.Expr, s stack) (n uint64) {
	at, body := m.locate(&e.Ref), e.Field.Body
	in := func(words []byte, format number.Format) (n uint64) {
		for ; len(words) > 0; words = words[format.Width:] {
			n += uint64(bits.OnesCount64(format.Load(words).Bits & e.Test.Mask))
		}
		return n
	}
	if e.Args == nil {
		return in(at.bytes(&s[body.Depth], e.Field.Elements), at.Format)
	}
	var word cursor
	rows := int(min(m.number(e.Args[0], s).Bits, uint64(m.limits.Rows)))
	for row := range rows {
		if inMemory := m.rows[body.ID].seek(&word, &s[body.Depth-1], row); row >= inMemory {
			return n + uint64(rows-row)*in(e.Field.Initial(), e.Field.Format) // The rest are all fresh.
		}
		n += in(at.bytes(&word, e.Field.Elements), at.Format)
	}
	return n
}

// length evaluates the length of a block that has one, in bytes.
func (m *machine) length(b *step.Block, s stack) (uint64, error) {
	n := m.number(b.Length, s)
	if n.Kind != number.Unsigned {
		return 0, fmt.Errorf("%w: a length of %v is negative", buffer.ErrRange, n)
	}
	return min(n.Bits, 1<<62) * uint64(b.Unit), nil
}

// noCase returns the error of a value that the definition does not allow.
func (m *machine) noCase(x *step.NoCase, s stack) error {
	at, c := m.locate(&x.Ref), &s[x.Field.Body.Depth]
	switch {
	case x.Field.Type.IsString() || x.Field.Type == types.DataStructChar && x.Field.Elements > 1:
		return fmt.Errorf("%w for the text %q", step.ErrNoCase, textfile.Clip(string(number.Chars(at.bytes(c, x.Field.Elements)))))
	case x.Mask != 0:
		return fmt.Errorf("%w for the value %d under the mask 0x%02X", step.ErrNoCase, at.first(c).Bits&x.Mask, x.Mask)
	}
	return fmt.Errorf("%w for the value %v%s", step.ErrNoCase, at.first(c), x.Why)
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
		return e.Test.Holds(number.Int(int64(m.rest.bytesFor(*e.Part))))
	case step.WasSet:
		return s.top().last != 0
	case step.MoreRows:
		return s.top().row+1 < s.top().count
	default:
		return m.valueHolds(e, &s[e.Body().Depth])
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
