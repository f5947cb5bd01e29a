package interp

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// enterRows begins an array. It goes on at the last op of the row, which finds the first row as it does any other.
func (d *decoder) enterRows(in []byte, pos int, o *op, s stack) (int, *op) {
	loop, rows := o.step.(*step.Loop), o.rows
	n := math.MaxInt // An open array never reaches it.
	if e := loop.Count; e != nil {
		var count number.Value
		if e.Op == step.Behind {
			count = e.Of(e.Format.Load(in[pos-int(e.Format.Width):]))
		} else {
			count = d.number(e, s)
		}
		if err := CheckRows(count, d.mostRows(loop)); err != nil {
			return d.fail(o, o.name, s, pos, err)
		}
		n = int(count.Bits)
	}
	if d.tailDepth == len(s) && pos == len(in) && d.lacksRows(loop, n, pos) {
		return d.fail(o, o.name, s, pos, short(1, nil))
	}
	rows.resize(s.top(), 0, 0)
	s = s.push()
	*s.top() = cursor{row: -1, count: n, loop: o}
	return d.nextRow(in, pos, rows.last, s)
}

// lacksRows reports whether an array of n rows is wholly missing from input that ends at pos.
func (d *decoder) lacksRows(loop *step.Loop, n, pos int) bool {
	least := loop.Size().LeastBits()
	if loop.Count != nil && loop.Count.Op != step.Last && n > 0 {
		least = loop.Row.Size.LeastBits()
	}
	return least > int64(d.spare(pos))
}

func (d *decoder) mostRows(loop *step.Loop) int {
	if loop.Max > 0 {
		return min(loop.Max, d.limits.Rows)
	}
	return d.limits.Rows
}

// nextRow ends the row on top of s, and returns the first op of the next row or the op after
// the array. It changes nothing before it knows that the input is long enough.
func (d *decoder) nextRow(in []byte, pos int, last *op, s stack) (int, *op) {
	c, outer := s.top(), s.pop()
	o, row := c.loop, c.row+1
	loop, rows := o.step.(*step.Loop), o.rows
	rest, end := d.remainderOf(in, pos, d.spare(pos)), loop.Sentinel
	endSize := 0
	if end != nil {
		if end.Optional && rest.bytes == 0 {
			return pos, o.next
		}
		var err error
		endSize, err = end.Consume(in[pos:])
		if err != nil {
			return d.fail(last, step.Label(rows.body.Fields[0].Path(append(outer.rows(), row))), s, pos, err)
		}
	}
	err := d.endRow(c, pos)
	switch {
	case err != nil:
	case endSize > 0:
		if d.trace != nil {
			span := Span{Path: o.name.Path(outer.rows()) + "(end)", Number: end.Value.Bits, IsNegative: end.Value.Kind == number.Signed}
			if err := d.record(span, in, pos, pos+endSize); err != nil {
				return d.fail(o, o.name, outer, pos, err)
			}
		}
		return pos + endSize, o.next
	case row == c.count || loop.Count == nil && end == nil && !loop.Chained && rest.bytesFor(rows.size) == 0:
		return pos, o.next
	case loop.Count == nil:
		err = CheckRows(number.Int(int64(row+1)), d.mostRows(loop))
	}
	if err == nil && row >= rows.length(outer.top()) {
		err = d.addRows(rows, outer.top(), row, rowsDue(loop, c.count-row, rest))
	}
	if err != nil {
		return d.fail(o, o.name, outer, pos, err)
	}
	inMemory := rows.seek(c, outer.top(), row)
	c.start, c.stop = d.bit(pos), 0
	if rows.memory == 0 {
		inMemory = c.count // Nothing is kept of these rows.
	}
	if loop.Count == nil || rows.size.LeastBits() == 0 {
		return pos, rows.first
	}
	c.stop = min(inMemory, c.count)
	if n := c.count; row == 0 && c.stop == n && n > 2 && rows.flat > 0 && n <= rest.bytes/rows.flat {
		rows.runColumns(c, in[pos:][:n*rows.flat])
		return pos + n*rows.flat, o.next
	}
	return pos, rows.first
}

// rowsDue returns how many of the rows to come get memory now. Those that the input cannot
// hold get none, but for the one that shows where it ends.
func rowsDue(loop *step.Loop, toCome int, rest remainder) int {
	least := loop.Row.Size.LeastBits()
	switch {
	case loop.Count == nil:
		return 1
	case least == 0:
		return toCome
	}
	return int(min(int64(toCome), (8*int64(rest.bytes)+int64(rest.spare))/least+1))
}

func (d *decoder) addRows(rows *rowCode, outer *cursor, have, more int) error {
	err := d.budget.Spend(more, rows.memory)
	if err == nil {
		d.allocated += rows.resize(outer, have, have+more)
	}
	return err
}
