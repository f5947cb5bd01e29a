package engine

import (
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// machine is what the encoder and the decoder share: it tests conditions and finds rows.
type machine struct {
	*code
	limits   *types.Limits
	switches *Switches // may be nil
	err      error

	// left is the number of bytes that a Remaining test sees while decoding.
	left int
	// assumeGiven makes every optional field count as given while encoding.
	assumeGiven bool
	// fresh is set inside the default rows that stand in for those of a classic array.
	// Nothing of the stored rows shows in them.
	fresh     standIn
	emptyRows int
	// A bit field goes on in the byte before bitEnd, which has spareBits unused bits,
	// if nothing else has come between.
	bitEnd, spareBits int
}

func (m *machine) holds(c *layout.Cond, s stack) bool {
	switch c.Op {
	case layout.All, layout.Any:
		for _, arg := range c.Args {
			if m.holds(arg, s) == (c.Op == layout.Any) {
				return c.Op == layout.Any
			}
		}
		return c.Op == layout.All
	case layout.Not:
		return !m.holds(c.Args[0], s)
	case layout.HasFlag:
		return m.switches.hasFlag(c.Flag)
	case layout.Remaining:
		if m.style&decoding != 0 {
			return c.Expr.Holds(number.Uint(uint64(m.left)))
		}
		return c.WhenGiven == (m.assumeGiven || m.anyGiven(c.Optional, s.top()))
	default:
	}
	if c.Ref.Search == nil {
		return m.test(c, c.Ref.Field, s[:len(s)-c.Ref.Up])
	}
	var room deepStack
	f, found := m.search(c.Ref.Search, s, &room)
	return f != nil && m.test(c, f, found)
}

// test applies a condition to the field that it refers to, whose row is on top of s.
func (m *machine) test(c *layout.Cond, f *layout.Field, s stack) bool {
	switch {
	case c.Op == layout.IsMarked:
		return m.marked(f, s)
	case c.Op == layout.Compare:
		return m.compare(c.Expr, f, s.top())
	case !layout.HasNumber(m.typeOf(f, s.top())):
		return false
	}
	n := m.number(f, s.top())
	return n.Kind == number.Unsigned && n.Bits >= c.Low && n.Bits <= c.High
}

func (m *machine) present(f *layout.Field, s stack) bool {
	for _, guard := range f.Guards {
		if !m.holds(guard, s) {
			return false
		}
	}
	return !m.switches.edit(f, s).excluded
}

// find points r at the rows that the enclosing row f holds, and returns their number.
func (c *rowCode) find(f *frame, r *run) int {
	if !c.bound {
		rows := f.slot(c.body)
		r.base, r.stride = rows.first(), c.stride
		return rows.N
	}
	n := c.body.Array.Def.Rows.Fixed
	data := f.at(goSpace, c.offset)
	if c.slice != nil {
		data, n = f.slice(c.offset).data, f.slice(c.offset).len
	}
	*r = c.blank
	if c.stored && f.slot(c.body).N == n {
		r.base, r.stride = f.slot(c.body).first(), c.stride
	}
	r.base[goSpace], r.stride[goSpace] = data, c.stride[goSpace]
	return n
}

// typeOf returns the type that a field has now.
func (m *machine) typeOf(f *layout.Field, at *frame) types.DataType {
	if f.KeepsType == nil {
		return f.Type
	}
	if m.cells[f.ID].space == goSpace && f.KeepsType == layout.Never || m.cells[f.ID].space != goSpace && *at.state(f)&layout.Switched != 0 {
		return f.Def.Type2
	}
	return f.Type
}

// cellNow returns the field's cell with the format of the type that it has now.
func (m *machine) cellNow(f *layout.Field, at *frame) cell {
	c := m.cells[f.ID]
	if t := m.typeOf(f, at); t != f.Type && c.space != goSpace {
		c.format = number.FormatOf(t, f.Def.Order)
	}
	return c
}

// number returns the first element of a number.
func (m *machine) number(f *layout.Field, at *frame) number.Value {
	if f.KeepsType == nil {
		return m.cells[f.ID].number(at)
	}
	c := m.cellNow(f, at)
	return c.number(at)
}

// marked reads the mark of a field in an instance. A Go field counts as stored once.
func (m *machine) marked(f *layout.Field, s stack) bool {
	c := &m.cells[f.ID]
	switch {
	case c.space != goSpace:
		return *s.top().state(f)&layout.Marked != 0
	case f.KeepsType != nil && !m.holds(f.KeepsType, s):
		return c.marks(f, f.Def.Type2, s.top())
	}
	return c.marks(f, f.Type, s.top())
}

// marks reports whether the value in c turns on the mark of a field of type t.
func (c *cell) marks(f *layout.Field, t types.DataType, at *frame) bool {
	if c.holds != layout.InImage {
		return textMarks(t, c.text(at))
	}
	return elementsMark(t, c.format, c.elements(at, f.Elements))
}

func textMarks(t types.DataType, s string) bool {
	if t == types.DataStructChar {
		return strings.ContainsFunc(s, func(r rune) bool { return r < 0x80 && layout.Marks(t, number.Uint(uint64(r))) })
	}
	return s != ""
}

func elementsMark(t types.DataType, format number.Format, elements []byte) bool {
	if !t.IsNumber() {
		return t == types.DataStructColor && !allZero(elements)
	}
	for ; len(elements) > 0; elements = elements[format.Width:] {
		if layout.Marks(t, format.Load(elements)) {
			return true
		}
	}
	return false
}

func allZero(b []byte) bool {
	for _, x := range b {
		if x != 0 {
			return false
		}
	}
	return true
}

func (m *machine) compare(e *schema.Expr, f *layout.Field, at *frame) bool {
	c := &m.cells[f.ID]
	var text string
	switch isSet := e.Op == schema.IsSet && e.Mask == 0; {
	case c.holds != layout.InImage:
		text = c.text(at)
	case isSet && (f.Elements > 1 || !f.Type.IsNumber()):
		return !allZero(c.elements(at, f.Elements))
	case f.Type == types.DataStructChar && e.Op == schema.Equal && e.Mask == 0 && (f.Elements > 1 || !e.Literal.IsNumber):
		text = alias(chars(c.elements(at, f.Elements)))
	default:
		return e.Holds(m.number(f, at))
	}
	if e.Op == schema.IsSet {
		return text != ""
	}
	return text == e.Literal.Text
}

// chars returns the text of a char field.
func chars(elements []byte) []byte {
	text, _, _ := buffer.Text{Length: uint16(len(elements))}.Consume(elements)
	return text
}

func (m *machine) anyGiven(fields []*layout.Field, at *frame) bool {
	for _, f := range fields {
		var given bool
		switch c := &m.cells[f.ID]; {
		case c.space != goSpace:
			given = *at.state(f)&layout.Given != 0
		case c.zero != nil:
			given = !c.isNil(at)
		default:
			given = c.holds == layout.InSlots && at.slice(c.offset).len > 0
		}
		if given {
			return true
		}
	}
	return false
}

// count returns the number of rows that the definition gives a counted or fixed array.
func (m *machine) count(array *layout.Field, s stack) number.Value {
	if array.Count == nil {
		return number.Uint(uint64(array.Def.Rows.Fixed))
	}
	if ref := array.Count; ref.Search == nil {
		return m.countIn(array, ref.Field, &s[len(s)-1-ref.Up])
	}
	var room deepStack
	if f, found := m.search(array.Count.Search, s, &room); f != nil {
		return m.countIn(array, f, found.top())
	}
	return number.Value{}
}

func (m *machine) countIn(array, count *layout.Field, at *frame) number.Value {
	switch {
	case !array.IsClassicArray():
		return m.number(count, at)
	case layout.CanCount(m.typeOf(count, at)):
		return layout.ClassicCount(m.number(count, at))
	}
	return number.Value{}
}

// checkRows refuses a number of rows that one array may not have.
func checkRows(n number.Value, most int) error {
	switch {
	case n.Kind != number.Unsigned:
		return fmt.Errorf("%w: a count of %v rows", buffer.ErrRange, n)
	case n.Bits > uint64(most):
		return fmt.Errorf("%v rows are %w of %d", n, buffer.ErrLimit, most)
	}
	return nil
}

func (m *machine) tooManyEmptyRows() error {
	return fmt.Errorf("the rows that take no bytes are %w of %d", buffer.ErrLimit, m.limits.EmptyRows)
}

// spare returns how many bits of the byte before pos a bit field may go on in.
func (m *machine) spare(pos int) int {
	if m.bitEnd == pos {
		return m.spareBits
	}
	return 0
}

// path names what an op works on.
func (o *op) path(s stack) string {
	switch {
	case o.block == nil:
		return o.field.Path(s.rows())
	case o.block.Name != "":
		return o.group.Path(s.rows()) + o.block.Name
	case o.field != nil:
		return o.field.Path(s.rows()) + "(" + o.block.Type.String() + ")"
	}
	return o.group.Path(s.rows()) + "(" + o.block.Type.String() + ")"
}
