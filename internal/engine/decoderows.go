package engine

import (
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

func (d *decoder) array(in []byte, pos int, o *op, s stack) int {
	c, def := o.rows, o.field.Def.Rows
	if def.Kind > schema.FixedCount {
		return d.openArray(in, pos, o, s)
	}
	var count number.Value
	if c.countBehind {
		format := o.field.Count.Field.Format
		count = format.Load(in[pos-int(format.Width):])
	} else {
		count = d.count(o.field, s)
	}
	if count.Bits == 0 {
		c.size(s.top(), 0, 0)
		return pos
	}
	if err := checkRows(count, d.mostRows(def)); err != nil {
		return d.fail(o, s, pos, err)
	}
	// Rows that the input cannot hold get no memory, bar the one that shows where it ends.
	n, bitsLeft := int(count.Bits), 8*int64(len(in)-pos)+int64(d.spare(pos))
	switch {
	case c.minBits > 0 && c.slice == nil && c.bound:
	case c.minBits > 0:
		n = int(min(int64(n), bitsLeft/c.minBits+1))
	case int64(n)-bitsLeft > int64(d.limits.EmptyRows-d.emptyRows):
		return d.fail(o, s, pos, d.tooManyEmptyRows())
	}
	if err := d.spend(c, n); err != nil {
		return d.fail(o, s, pos, err)
	}
	var rows run
	c.size(s.top(), 0, n)
	c.find(s.top(), &rows)
	inner := s.push()
	for row := 0; row < n && c.resets != nil; row++ {
		inner.top().seek(&rows, row)
		inner.top().reset(c.resets)
	}
	if size := int64(c.flatSize) * int64(n); n > 2 && size > 0 && size <= int64(len(in)-pos) {
		moveColumns(in[pos:], c.flatSize, c.ops, &rows, n, false)
		return pos + int(size)
	}
	for row := 0; row < n && d.err == nil; row++ {
		inner.top().seek(&rows, row)
		pos = d.row(in, pos, o, inner)
	}
	return pos
}

func (d *decoder) mostRows(def *schema.Rows) int {
	if def.Max > 0 {
		return min(def.Max, d.limits.Rows)
	}
	return d.limits.Rows
}

func (d *decoder) row(in []byte, pos int, o *op, inner stack) int {
	spare := d.spareBits
	end := d.run(in, pos, o.rows.ops, inner)
	if end == pos && spare == d.spareBits {
		if d.emptyRows++; d.emptyRows > d.limits.EmptyRows {
			d.fail(o, inner[:len(inner)-1], pos, d.tooManyEmptyRows())
		}
	}
	return end
}

// openArray reads rows up to a sentinel or to the end of the input.
func (d *decoder) openArray(in []byte, pos int, o *op, s stack) int {
	c, def, inner := o.rows, o.field.Def.Rows, s.push()
	c.size(s.top(), 0, 0)
	for row := 0; d.err == nil; row++ {
		if def.Kind == schema.UntilEnd && pos == len(in) {
			break
		}
		if def.Kind == schema.UntilValue && startsWithSentinel(in[pos:], o.field) {
			end := pos + o.field.Def.Fields[0].Type.Width()
			if d.trace != nil {
				d.traceFraming(o.path(s)+"(end)", in, pos, end, def.Sentinel.Bits)
			}
			return end
		}
		err := checkRows(number.Uint(uint64(row)+1), d.mostRows(def))
		if err == nil {
			err = d.spend(c, 1)
		}
		if err != nil {
			return d.fail(o, s, pos, err)
		}
		var rows run
		c.size(s.top(), row, row+1)
		c.find(s.top(), &rows)
		inner.top().seek(&rows, row)
		inner.top().reset(c.resets)
		pos = d.row(in, pos, o, inner)
	}
	return pos
}

// bytesPerInputByte is the row memory that each byte of input pays for.
const bytesPerInputByte = 128

// spend refuses rows whose memory is out of all proportion to the input.
func (d *decoder) spend(c *rowCode, rows int) error {
	d.rowMemory += c.memory * int64(rows)
	if d.rowMemory-bytesPerInputByte*int64(d.inputLen) > int64(d.limits.RowMemory) || d.rowMemory > math.MaxInt {
		return fmt.Errorf("the memory for the rows is %w of %d bytes", buffer.ErrLimit, d.limits.RowMemory)
	}
	return nil
}

// size gives the array in row f n rows, of which the first keep stay as they are.
func (c *rowCode) size(f *frame, keep, n int) {
	if c.stored {
		f.slot(c.body).resize(c.body, keep, n)
	}
	if c.slice != nil {
		f.slice(c.offset).setLen(c.slice, n)
	}
}
