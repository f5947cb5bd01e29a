package interp

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file, run.go and columns.go hold the interpreter's pointer arithmetic. It lets one
// interpreter run over instances and Go structs alike, with no copy between them.
//
// Invariants:
//   - A cursor's base for a space points at a live row of the body that the running
//     code was assembled for. It may be nil if that row has nothing in the space.
//   - A location's offset and size lie within such a row, and the memory there has the
//     type that it is read as. Offsets come from the layout or from reflect.
//   - Memory that holds pointers is only written through pointers of its own type.
//   - No pointer is formed past the end of a row.

// space is one of the pieces of memory that make up a row.
type space uint8

const (
	goSpace space = iota
	imageSpace
	textSpace
	slotSpace
	spaces
)

const (
	textSize = unsafe.Sizeof("")
	slotSize = unsafe.Sizeof(Rows{})
)

type bases [spaces]unsafe.Pointer

// cursor points at the current row of one array, or at the root.
type cursor struct {
	base bases // first, so that an address can count from the cursor
	// The loop runs until row reaches count. The inner loop may go on by itself below stop.
	row, stop, count int
	loop             *op
	// start is the bit at which the row began, if the general code began it.
	start int64
	// standIn is the body of the array while default rows stand in for its stored ones.
	standIn *layout.Body
	// last is the integer that was last read in this row and belongs to no field.
	last uint64
}

func (c *cursor) at(s space, offset uintptr) unsafe.Pointer {
	return unsafe.Add(c.base[s%spaces], offset)
}

// address is where the inner loop finds a value: at an offset from a base, which lies this many
// bytes from the current cursor, in that cursor or in one further out.
type address struct {
	base   int
	offset uintptr
}

const baseSize = int(unsafe.Sizeof(unsafe.Pointer(nil)))

// addressOf returns the address of an offset in the row that lies up levels outward.
func addressOf(s space, up int, offset uintptr) address {
	return address{int(s)*baseSize - up*int(unsafe.Sizeof(cursor{})), offset}
}

// space returns the space of an address in the current row.
func (a address) space() space { return space(a.base / baseSize) }

func (c *cursor) find(a address) unsafe.Pointer {
	return unsafe.Add(*(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(c), a.base)), a.offset)
}

// enter points c at the first of some rows.
func (c *cursor) enter(r *Rows) {
	c.base[imageSpace] = dataOf(r.Data)
	c.base[textSpace] = unsafe.Pointer(unsafe.SliceData(r.Texts))
	c.base[slotSpace] = unsafe.Pointer(unsafe.SliceData(r.Slots))
}

// advance moves c on by some rows.
func (c *cursor) advance(stride *[spaces]uintptr, rows int) {
	for s := range spaces {
		c.base[s] = unsafe.Add(c.base[s], uintptr(rows)*stride[s])
	}
}

func (c *cursor) slot(body *layout.Body) *Rows {
	return (*Rows)(c.at(slotSpace, uintptr(body.Slot)*slotSize))
}

// stack holds the cursors from the root inward. Its capacity reaches the deepest body.
type stack []cursor

// A stack of fullDepth cursors serves any layout.
const fullDepth = schema.MaxNesting + 1

func (s stack) top() *cursor { return &s[len(s)-1] }
func (s stack) push() stack  { return s[:len(s)+1] }
func (s stack) pop() stack   { return s[:len(s)-1] }

// path returns the current row at each depth.
func (s stack) path() (path layout.RowPath) {
	for i := range s[1:] {
		path[i] = s[i+1].row
	}
	return path
}

func (s stack) rows() []int {
	path := s.path()
	return slices.Clone(path[:len(s)-1])
}

// Location is where one field's value lies in a row. Outside this package, it lies in a Go struct.
type Location struct {
	space   space
	Storage layout.Storage // InTexts for any Go string, and InSlots for a []byte
	Format  number.Format  // of an element
	Offset  uintptr
	// NeverNil is set for a slice that reading must not leave nil, even if it is empty.
	NeverNil bool
	// Pointee is set if a pointer to this type lies there. The value at IfNil stands in while that is nil.
	Pointee reflect.Type
	IfNil   unsafe.Pointer
	// Via is the pointer to the substruct from whose start Offset counts, or nil.
	Via *Location
}

func storedLocation(r *step.Ref) Location {
	at := Location{space: imageSpace, Storage: r.Field.Storage, Format: r.Format, Offset: uintptr(r.Field.Offset)}
	switch {
	case r.Length:
		return Location{space: slotSpace, Storage: layout.InImage, Format: hostUint, Offset: at.Offset*slotSize + unsafe.Offsetof(Rows{}.N)}
	case r.Default:
		at.Offset = uintptr(r.Field.DefaultOffset)
	case at.Storage == layout.InTexts:
		at.space, at.Offset = textSpace, at.Offset*textSize
	case at.Storage == layout.InSlots:
		at.space, at.Offset = slotSpace, at.Offset*slotSize
	}
	return at
}

// HostOrder is the byte order of Go's own integers.
var HostOrder = func() buffer.ByteOrder {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return buffer.LittleEndian
	}
	return buffer.BigEndian
}()

// hostUint is the format of a length, and of a pointer that is only compared with nil.
var hostUint = number.UintOf(bits.UintSize/8, HostOrder)

// Length returns the location of the length of the slice or string at l.
func (l Location) Length() Location {
	return Location{space: l.space, Storage: layout.InImage, Format: hostUint, Offset: l.Offset + unsafe.Offsetof(sliceHeader{}.len), Via: l.Via}
}

// within returns the address of an offset for reading, behind a pointer to a substruct unless that is nil.
func (c *cursor) within(via *Location, s space, offset uintptr) unsafe.Pointer {
	if via == nil {
		return c.at(s, offset)
	}
	return unsafe.Add(via.reading(c), offset)
}

// makeWithin is within for writing.
func (c *cursor) makeWithin(via *Location, s space, offset uintptr) unsafe.Pointer {
	if via == nil {
		return c.at(s, offset)
	}
	return unsafe.Add(via.writing(c), offset)
}

// isNil reports whether the pointer or slice at l is nil.
func (l *Location) isNil(c *cursor) bool {
	return *(*unsafe.Pointer)(c.within(l.Via, l.space, l.Offset)) == nil
}

func (l *Location) reading(c *cursor) unsafe.Pointer {
	p := c.within(l.Via, l.space, l.Offset)
	if l.Pointee == nil {
		return p
	}
	return cmp.Or(*(*unsafe.Pointer)(p), l.IfNil)
}

// writing fills a nil pointer first. A substruct starts with its initial values.
func (l *Location) writing(c *cursor) unsafe.Pointer {
	p := c.makeWithin(l.Via, l.space, l.Offset)
	if l.Pointee == nil {
		return p
	}
	if *(*unsafe.Pointer)(p) == nil {
		made := reflect.New(l.Pointee)
		if l.Storage == layout.Nowhere {
			made.Elem().Set(reflect.NewAt(l.Pointee, l.IfNil).Elem())
		}
		*(*unsafe.Pointer)(p) = made.UnsafePointer()
	}
	return *(*unsafe.Pointer)(p)
}

// bytes returns the memory of a value of n elements, or of a text, for reading.
func (l *Location) bytes(c *cursor, n int) []byte {
	if l.Storage == layout.InImage {
		return bytesAt(l.reading(c), n*int(l.Format.Width))
	}
	text := l.text(c)
	return unsafe.Slice(unsafe.StringData(text), len(text))
}

// room returns the memory of n elements, for writing.
func (l *Location) room(c *cursor, n int) []byte { return bytesAt(l.writing(c), n*int(l.Format.Width)) }

// first returns the first element. An empty Go string of chars has 0 there.
func (l *Location) first(c *cursor) number.Value {
	if elements := l.bytes(c, 1); len(elements) > 0 {
		return l.Format.Load(elements)
	}
	return number.Value{}
}

// text returns a string, or raw bytes viewed as one until they next change.
func (l *Location) text(c *cursor) string {
	if l.Storage == layout.InSlots {
		return Alias(*(*[]byte)(l.reading(c)))
	}
	return *(*string)(l.reading(c))
}

func (l *Location) textRoom(c *cursor) *string  { return (*string)(l.writing(c)) }
func (l *Location) bytesRoom(c *cursor) *[]byte { return (*[]byte)(l.writing(c)) }

func bytesAt(p unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(p), n) }

func dataOf(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

// Alias views b as a string. Whoever keeps the string must know that b will not change.
func Alias(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// sliceHeader is the layout of every Go slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func (c *cursor) slice(offset uintptr) *sliceHeader { return (*sliceHeader)(c.at(goSpace, offset)) }

// find returns the first row of the array in the row at c, and the number of rows.
func (a *GoArray) find(c *cursor) (unsafe.Pointer, int) {
	p := c.within(a.Via, goSpace, a.Offset)
	if a.Type.Kind() == reflect.Array {
		return p, a.Type.Len()
	}
	return (*sliceHeader)(p).data, (*sliceHeader)(p).len
}

// resize gives a slice the length n, and keeps all that lies within its capacity.
func (a *GoArray) resize(c *cursor, n int) {
	if a.Type.Kind() == reflect.Array {
		return
	}
	h := (*sliceHeader)(c.makeWithin(a.Via, goSpace, a.Offset))
	if n > h.cap || a.NeverNil && h.data == nil {
		h.len = h.cap
		reflect.NewAt(a.Type, unsafe.Pointer(h)).Elem().Grow(max(n-h.cap, 1))
	}
	h.len = n
}

// Reset gives part of a Go row its initial value.
type Reset struct {
	Offset uintptr
	// Bits is what is stored in the Word. If that has no width, Kind says what is emptied.
	Bits uint64
	Word number.Word
	Kind reflect.Kind // String, Slice or Pointer
	// Nil makes a slice nil, which otherwise keeps its memory.
	Nil bool
	// Via is as in a [Location]. Nothing is reset while that pointer is nil.
	Via *Location
}

func (r *Reset) apply(p unsafe.Pointer) {
	if r.Word.Width > 0 {
		r.Word.Store(p, r.Bits)
	} else {
		r.empty(p)
	}
}

// resetBehind runs the resets of values that lie behind pointers.
func (c *cursor) resetBehind(resets []Reset) {
	for i := range resets {
		if r := &resets[i]; !r.Via.isNil(c) {
			r.apply(c.within(r.Via, goSpace, r.Offset))
		}
	}
}

func (r *Reset) empty(p unsafe.Pointer) {
	switch {
	case r.Kind == reflect.String:
		*(*string)(p) = ""
	case r.Kind == reflect.Pointer:
		*(*unsafe.Pointer)(p) = nil
	case r.Nil:
		*(*sliceHeader)(p) = sliceHeader{}
	default:
		(*sliceHeader)(p).len = 0
	}
}
