package interp

import (
	"bytes"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// rowsToWrite returns how many rows a loop writes, and whether default rows stand in for the stored ones.
func (m *machine) rowsToWrite(loop *step.Loop, s stack) (count number.Value, standIn bool) {
	stored := number.Int(int64(m.rows[loop.Row.Body.ID].length(s.top())))
	if loop.Count == nil {
		return stored, false
	}
	count = m.number(loop.Count, s)
	return count, loop.AllOrNone && count != stored
}

// enterRows begins an array, and returns the next op.
func (e *encoder) enterRows(dst []byte, o *op, s stack) ([]byte, *op) {
	loop, rows := o.step.(*step.Loop), o.rows
	count, standIn := e.rowsToWrite(loop, s)
	n, stored := int(count.Bits), rows.length(s.top())
	err := CheckRows(count, e.limits.Rows)
	switch {
	case err != nil:
	case loop.Chained && n == 0:
		err = fmt.Errorf("%w: the array needs at least one row", step.ErrCount)
	case loop.Exact && n != stored:
		err = fmt.Errorf("%w: %s has %d bits set, and the array has %d rows", step.ErrCount, loop.Array.Def.Rows.Count, n, stored)
	case rows.inGo != nil && n != stored:
		err = fmt.Errorf("%w: the packet needs %d rows, and the slice has %d", step.ErrCount, n, stored)
	case Exceeds(n, rows.size, e.end-len(dst)):
		err = e.tooLong()
	}
	if err != nil {
		e.fail(o.name, s, err)
		return dst, o
	}
	s = s.push()
	c := s.top()
	*c = cursor{row: -1, count: n, loop: o}
	if standIn {
		c.standIn = rows.body
	}
	if rows.flat > 0 && loop.Sentinel == nil && n > 2 && n <= stored && !standIn {
		start := len(dst)
		dst = extend(dst, start+n*rows.flat)
		rows.seek(c, s.pop().top(), 0)
		rows.runColumns(c, dst[start:])
		return dst, o.next
	}
	return e.nextRow(dst, s)
}

// nextRow ends the row on top of s, and returns the first op of the next row or the op after the array.
func (e *encoder) nextRow(dst []byte, s stack) ([]byte, *op) {
	c, outer := s.top(), s.pop()
	o := c.loop
	loop, rows := o.step.(*step.Loop), o.rows
	if err := e.endRow(c, len(dst)); err != nil {
		e.fail(o.name, outer, err)
	}
	end := loop.Sentinel
	if end != nil && c.row >= 0 && bytes.HasPrefix(dst[(c.start+7)/8:], end.Bytes) {
		e.fail(rows.body.Fields[0], s, fmt.Errorf("%w: %v is the sentinel that ends the array", buffer.ErrRange, end.Value))
	}
	if c.row+1 < c.count {
		inMemory := rows.seek(c, outer.top(), c.row+1)
		c.start, c.stop = e.bit(len(dst)), 0
		if end == nil && rows.size.LeastBits() > 0 {
			c.stop = min(inMemory, c.count)
		}
		return dst, rows.first
	}
	c.standIn = nil
	if end != nil {
		dst = append(dst, end.Bytes...)
	}
	if len(dst) > e.end {
		e.fail(o.name, outer, e.tooLong())
	}
	return dst, o.next
}
