package interp

import (
	"bytes"
	"encoding/binary"
	"math"

	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds the fast path for a Go slice of varints. It stands outside the inner loop, so that
// other packets do not pay for it. It takes rows for as long as the op of one varint would, and always
// leaves the last row, and any unusual one, to that op.

// listOfVarints puts an opVarintRows in front of a row that is one varint in Go memory.
func (r *rowCode) listOfVarints() {
	o := r.first
	isVarint := o.code == opWriteVarint || o.code == opReadVarint
	if isVarint && o.next == r.last && r.last.code == opNextInGo && o.space() == goSpace && o.memory.Width > 0 {
		r.first = &op{code: opVarintRows, depth: o.depth, decoding: o.decoding, next: o, rows: r}
	}
}

// writeVarints appends rows while dst has room for them below end.
func (r *rowCode) writeVarints(dst []byte, o *op, c *cursor, end int) []byte {
	memory, interval, mask := o.memory, o.interval, o.mask
	offset, stride := o.location.Offset, r.stride[goSpace]
	most, done := c.stop-c.row-1, 0
	for end = min(end, cap(dst)) - o.room; done < most && len(dst) <= end; done++ {
		v := memory.Extend(memory.Order(memory.Load(c.at(goSpace, offset+uintptr(done)*stride))))
		if !interval.Has(v) {
			break
		}
		dst = binary.AppendUvarint(dst, v&mask)
	}
	c.row, c.base[goSpace] = c.row+done, c.at(goSpace, uintptr(done)*stride)
	return dst
}

// readVarints reads rows from pos on, and returns the position after them.
func (r *rowCode) readVarints(in []byte, pos int, o *op, c *cursor) int {
	for ; c.row+1 < c.stop; c.row++ {
		v, n := binary.Uvarint(in[pos:])
		v = o.wire.Extend(v)
		if n <= 0 || n > o.room || !o.interval.Has(v) {
			break
		}
		o.memory.Store(c.find(o.address), o.memory.Order(v))
		c.base[goSpace] = c.at(goSpace, r.stride[goSpace])
		pos += n
	}
	return pos
}

// wrapsAt32 reports whether a rule writes and reads a negative value as the groups of its 32 bits.
func wrapsAt32(rule step.IntegerRule) bool {
	for _, n := range []int32{-1, math.MinInt32} {
		want := binary.AppendUvarint(nil, uint64(uint32(n)))
		v, size, err := rule.Consume(want)
		written, _ := rule.Append(nil, v)
		if err != nil || v != number.Int(int64(n)) || size != len(want) || !bytes.Equal(written, want) {
			return false
		}
	}
	return true
}
