package engine

// This file picks the short cuts that the inner loops of sprint.go take. A short cut
// handles only the usual case of its op. For anything else, and for every fault, the
// loop hands the op to the general code, which applies the rules of package buffer.
// Detailed code has no short cuts for values, so tests can compare the two.

import (
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type quickKind uint8

const (
	quickNone quickKind = iota
	// A copy that is named for n bytes takes sizes from n to 2n, in two moves that may overlap.
	quickCopy1
	quickCopy2
	quickCopy4
	quickCopy8
	quickCopy16
	quickCopyLong
	quickSwap2
	quickSwap4
	quickSwap8
	quickSkip
	quickBatch
	quickString8   // text that is its own bytes, behind a count of one byte
	quickString16  // or of two
	quickFixedText // ASCII in a field of fixed length
	quickInteger   // an integer whose memory has another width, sign or kind
	quickOversized
	quickSingle // a float that is kept as a double
	quickTest   // an integer within a range
	quickJump
	quickReset
	quickEnterSlice // the rows of a Go slice, whose ops follow
	quickEnterRows  // the rows of an instance, likewise
	quickNextGo     // the end of a row
	quickNextStored
)

// longestInlineCopy is where memmove becomes worth leaving the inner loop for.
const longestInlineCopy = 512

// intForm is an integer format, in the terms that are quickest to apply.
type intForm struct {
	width uint8
	// spare is the number of bits above the value in 64.
	spare                     uint8
	signed, bigEndian, double bool
}

func formOf(f number.Format) intForm {
	return intForm{
		width: f.Width, spare: 64 - 8*f.Width, signed: f.Kind == number.Signed,
		bigEndian: f.Order == buffer.BigEndian && f.Width > 1, double: f.Kind == number.Float64,
	}
}

// interval is the integers from low to low+span.
type interval struct{ low, span uint64 }

func between(low, high int64) interval { return interval{uint64(low), uint64(high - low)} }

func (i interval) has(v uint64) bool { return v-i.low <= i.span }

type quickOperands struct {
	memory, onWire intForm
	up             uint8 // how many rows outward the tested field or the count lies
	negated        bool
	marker         byte
	mask           uint64
	fits           interval // the values that the short cut takes, or that pass the test
	short          interval // those that take the short form
}

func quickMove(o *op) quickKind {
	switch size := o.size; {
	case o.kind == opSkip && size <= longestInlineCopy:
		return quickSkip
	case o.kind == opSwap:
		return [...]quickKind{2: quickSwap2, 4: quickSwap4, 8: quickSwap8}[size]
	case size == 1:
		return quickCopy1
	case size < 4:
		return quickCopy2
	case size < 8:
		return quickCopy4
	case size <= 16:
		return quickCopy8
	case size <= 32:
		return quickCopy16
	case size <= longestInlineCopy:
		return quickCopyLong
	}
	return quickNone
}

// shortCut gives an op its short cut, if it has one.
func (a *assembler) shortCut(o *op) {
	switch {
	case o.isMove():
		o.quick = quickMove(o)
	case o.kind == opJump:
		o.quick = quickJump
	case a.is(detailed) || o.cell.zero != nil || o.cell.discard:
	case o.kind == opText:
		o.quickString()
	case o.kind == opNumbers || o.kind == opOversized:
		o.quickNumber()
	case o.kind == opIf:
		a.quickTest(o)
	}
}

func (o *op) quickString() {
	if form := o.text; form.Length > 0 && form.Length <= longestInlineCopy && form.Encoding.Unit() == 1 && !form.Terminated {
		o.quick, o.size = quickFixedText, int32(form.Length)
	}
	if form := o.text; form == (buffer.Text{Prefix: form.Prefix, Order: form.Order}) && form.Prefix >= 1 && form.Prefix <= 2 {
		o.quick, o.size = quickString8+quickKind(form.Prefix-1), int32(form.Prefix)
		o.onWire.bigEndian = form.Order == buffer.BigEndian
	}
}

// bounds returns the integers that f holds, as far as an int64 reaches.
func bounds(f number.Format) (low, high int64) {
	switch f.Kind {
	case number.Float64:
		return -1 << 53, 1 << 53
	case number.Signed:
		low = int64(^f.Max())
	default:
	}
	return low, int64(min(f.Max(), math.MaxInt64))
}

func (o *op) quickNumber() {
	memory, wire := o.cell.format, o.wire
	o.memory, o.onWire = formOf(memory), formOf(wire)
	switch {
	case o.field.Elements != 1:
	case wire.Kind == number.Float32 && memory.Kind == number.Float64:
		o.quick = quickSingle
	case wire.IsFloat() || memory.Kind == number.Float32:
	default:
		lowM, highM := bounds(memory)
		lowW, highW := bounds(wire)
		if o.fits = between(max(lowM, lowW), min(highM, highW)); o.kind == opNumbers {
			o.quick = quickInteger
		} else {
			o.quickOversized()
		}
	}
}

func (o *op) quickOversized() {
	form := o.oversized
	if form.Width != 2 || form.Order != buffer.LittleEndian {
		return
	}
	low, high := int64(0), int64(form.Threshold)-1
	if form.Signed {
		low = -high
	}
	for v := low; v <= high; v++ {
		if !form.IsShort(v) {
			return
		}
	}
	o.quick, o.marker, o.short = quickOversized, form.Marker, between(low, high)
}

// conjuncts splits a condition into those that must all hold.
func conjuncts(c *layout.Cond) (parts []*layout.Cond) {
	switch {
	case c.Find(layout.Remaining) != nil:
	case c.Op == layout.All:
		for _, arg := range c.Args {
			parts = append(parts, conjuncts(arg)...)
		}
		return parts
	case c.Op == layout.Not && c.Args[0].Op == layout.Any:
		for _, arg := range c.Args[0].Args {
			parts = append(parts, &layout.Cond{Op: layout.Not, Args: []*layout.Cond{arg}})
		}
		return parts
	}
	return []*layout.Cond{c}
}

var nonZero = interval{1, math.MaxUint64 - 1}

// testState makes o pass when a state bit of f is on.
func (o *op) testState(f *layout.Field, bit byte) {
	o.quick, o.space, o.offset = quickTest, imageSpace, uintptr(f.State)
	o.memory, o.mask, o.fits = intForm{width: 1}, uint64(bit), nonZero
}

func (a *assembler) quickTest(o *op) {
	c := o.cond
	if o.negated = c.Op == layout.Not; o.negated {
		c = c.Args[0]
	}
	if c.Ref == nil || c.Ref.Search != nil {
		return
	}
	f := c.Ref.Field
	cell := a.cells[f.ID]
	o.up, o.mask, o.fits = uint8(c.Ref.Up), math.MaxUint64, nonZero
	isSet := c.Op == layout.Compare && c.Expr.Op == schema.IsSet
	integer := cell.holds == layout.InImage && f.Type.IsNumber() && !f.Type.IsFloat() && f.Elements == 1 && f.KeepsType == nil
	unsigned := integer && !f.Type.IsSigned() && cell.format.Kind != number.Signed
	switch {
	case c.Op == layout.IsMarked && cell.space != goSpace:
		o.testState(f, layout.Marked)
		return
	case cell.zero != nil:
		return
	case f.Storage == layout.InTexts && (isSet || c.Op == layout.IsMarked):
		cell = lengthCell(cell.space, cell.offset)
	case c.Op == layout.IsMarked && integer && layout.CanCount(f.Type), isSet && integer && c.Expr.Mask == 0:
	case c.Op == layout.NumberIs && unsigned && layout.HasNumber(f.Type):
		o.fits = interval{c.Low, c.High - c.Low}
	case c.Op != layout.Compare || !unsigned || f.Type == types.DataStructChar || !o.quickComparison(c.Expr):
		return
	}
	o.quick, o.space, o.offset, o.memory = quickTest, cell.space, cell.offset, formOf(cell.format)
}

func (o *op) quickComparison(e *schema.Expr) bool {
	if e.Mask != 0 {
		o.mask = e.Mask
	}
	switch n := e.Literal.Number; {
	case e.Op == schema.IsSet:
	case n.Kind != number.Unsigned || n.Bits == math.MaxUint64:
		return false
	case e.Op == schema.Equal:
		o.fits = interval{n.Bits, 0}
	case e.Op == schema.AtLeast:
		o.fits = interval{n.Bits, math.MaxUint64 - n.Bits}
	default:
		o.fits = interval{n.Bits + 1, math.MaxUint64 - n.Bits - 1}
	}
	return true
}

// fewRows is the most rows of moves alone that are quicker one by one than by column.
const fewRows = 7

// quickArray lets the inner loop pass over the array that was just added when it is
// empty, and walk its rows when nothing about them needs checking.
func (a *assembler) quickArray() {
	at := len(a.ops) - 1
	o := &a.ops[at]
	array, rows := o.field, o.rows
	if a.is(detailed) || array.Count == nil || array.Count.Search != nil || rows.body.Array != array {
		return
	}
	count := array.Count.Field
	cell := a.cells[count.ID]
	if !layout.CanCount(count.Type) || count.KeepsType != nil || cell.zero != nil || cell.format.Kind == number.Signed && cell.format.Width < 4 {
		return
	}
	if rows.countBehind {
		cell.format = count.Def.Format()
	}
	o.space, o.offset, o.up, o.memory = cell.space, cell.offset, uint8(array.Count.Up), formOf(cell.format)
	o.quick = quickEnterRows
	next := op{quick: quickNextStored, depth: o.depth + 1, operands: o.operands}
	if rows.bound {
		o.quick, next.quick = quickEnterSlice, quickNextGo
	}
	simple := rows.minBits > 0 && rows.counts == nil && !a.searches
	if !simple || rows.stored && (rows.bound || a.is(decoding)) {
		return
	}
	if o.fits.span = math.MaxInt32; rows.flatSize > 0 {
		o.fits.span = fewRows
	}
	if rows.countCut.Width > 0 {
		o.fits.span = min(o.fits.span, rows.countCut.Max())
	}
	if most := array.Def.Rows.Max; most > 0 && a.is(decoding) {
		o.fits.span = min(o.fits.span, uint64(most))
	}
	if rows.resets != nil {
		a.ops = append(a.ops, op{quick: quickReset, depth: next.depth, operands: &operands{absent: rows.resets}})
	}
	a.ops = append(a.ops, rows.ops[:len(rows.ops)-1]...)
	next.skip = at - len(a.ops)
	a.ops = append(a.ops, next)
	a.ops[at].skip, a.fence = len(a.ops)-at-1, len(a.ops)
}

// hasSearch reports whether anything in l may look into rows other than its own.
func hasSearch(l *layout.Layout) bool {
	return slices.ContainsFunc(l.Fields, func(f *layout.Field) bool { return f.IsArray() && f.Early })
}
