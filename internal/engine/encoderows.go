package engine

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

func (e *encoder) array(dst []byte, o *op, s stack) []byte {
	c, kind := o.rows, o.field.Def.Rows.Kind
	var rows run
	stored := c.find(s.top(), &rows)
	n := number.Uint(uint64(stored))
	if kind <= schema.FixedCount {
		if n = e.count(o.field, s); n.Bits == 0 && stored == 0 {
			return dst
		}
	}
	err := checkRows(n, e.limits.Rows)
	switch {
	case err != nil:
	case c.countCut.Width > 0 && n.Bits > c.countCut.Max():
		e.err = NewFieldError(e.layout, o.field.Count.Field.Path(s.rows()), c.countCut.RangeError(n))
		return dst
	case c.bound && int(n.Bits) != stored:
		err = fmt.Errorf("%w: the packet needs %v rows, and the slice has %d", ErrCount, n, stored)
	case int64(n.Bits)*c.minBits/8 > int64(e.end-len(dst)):
		err = e.tooLong()
	}
	if err != nil {
		e.fail(o, s, err)
		return dst
	}
	total := int(n.Bits)
	switch {
	case c.bound && c.stored:
		s.top().slot(c.body).resize(c.body, 0, total)
		c.find(s.top(), &rows)
	case kind == schema.ClassicCount && total != stored:
		stored = 0 // The emulator then writes fresh rows only.
	}
	stored = min(stored, total)
	dst = e.rows(dst, o, &rows, 0, stored, s)
	if stored < total && e.err == nil {
		outer := e.fresh
		if kind == schema.ClassicCount {
			e.fresh = standIn{int32(c.body.ID), int32(total)}
		}
		dst = e.rows(dst, o, &c.blank, stored, total, s)
		e.fresh = outer
	}
	if kind == schema.UntilValue {
		format, bits := sentinel(o.field)
		if dst = format.Order.AppendUint(dst, bits, int(format.Width)); len(dst) > e.end {
			e.fail(o, s, e.tooLong())
		}
	}
	return dst
}

func sentinel(array *layout.Field) (number.Format, uint64) {
	format := array.Def.Fields[0].Format()
	bits, _ := format.Fit(array.Def.Rows.Sentinel, number.Exact)
	return format, bits
}

// rows writes the rows from first up to end. Only a run that repeats one row may
// start past the first.
func (e *encoder) rows(dst []byte, o *op, rows *run, first, end int, s stack) []byte {
	c, ended := o.rows, o.field.Def.Rows.Kind == schema.UntilValue
	if c.flatSize > 0 && !ended && end-first > 2 {
		n, size := len(dst), c.flatSize*(end-first)
		dst = extend(dst, n+size)
		moveColumns(dst[n:], c.flatSize, c.ops, rows, end-first, true)
		return dst
	}
	inner := s.push()
	for row := first; row < end && e.err == nil; row++ {
		inner.top().seek(rows, row)
		if c.counts != nil {
			e.deriveCounts(c, inner)
		}
		start, spare := len(dst), e.spareBits
		dst = e.run(dst, c.ops, inner)
		switch {
		case len(dst) > e.end:
			e.fail(o, s, e.tooLong())
		case len(dst) == start && spare == e.spareBits:
			if e.emptyRows++; e.emptyRows > e.limits.EmptyRows {
				e.fail(o, s, e.tooManyEmptyRows())
			}
		case ended && e.err == nil && startsWithSentinel(dst[start:], o.field):
			err := fmt.Errorf("%w: %v is the sentinel that ends the array", buffer.ErrRange, o.field.Def.Rows.Sentinel)
			e.err = NewFieldError(e.layout, c.body.Fields[0].Path(inner.rows()), err)
		}
	}
	return dst
}

func startsWithSentinel(b []byte, array *layout.Field) bool {
	format, want := sentinel(array)
	got, err := format.Order.ConsumeUint(b, int(format.Width))
	return err == nil && got == want
}
