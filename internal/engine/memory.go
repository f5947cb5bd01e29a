package engine

// This file, moves.go, sprint.go and direct.go hold all of the engine's pointer
// arithmetic. It lets one interpreter run over instances and Go structs alike, with no
// copy between them. The benchmarks show the gain, beside handles and struc.
//
// Invariants:
//   - A frame's base for a space points at a live row of the body that the running
//     code was assembled for. It may be nil if that row has nothing in the space.
//   - A cell's offset and size lie within such a row, and the memory there has the
//     type that the cell is read as. Offsets come from the layout or from reflect.
//   - Memory that holds pointers is only written through pointers of its own type.
//   - No pointer is formed past the end of a row.

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
)

// space is one of the pieces of memory that make up a row.
type space uint8

const (
	imageSpace space = iota
	textSpace
	slotSpace
	goSpace
	spaces
)

// HostOrder is the byte order of Go's own integers.
var HostOrder = func() buffer.ByteOrder {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return buffer.LittleEndian
	}
	return buffer.BigEndian
}()

// frame is the row that the interpreter is in.
type frame struct {
	base [spaces]unsafe.Pointer
	row  int
	rows int // in the array; known only while the inner loop walks it
}

// stack holds the frames from the root inward. Its capacity reaches the deepest body.
type stack []frame

// shallowStack is room for the stack of nearly every layout, and deepStack for any.
type (
	shallowStack [3]frame
	deepStack    [schema.MaxNesting + 1]frame
)

func (s stack) top() *frame { return &s[len(s)-1] }

// push adds a frame, which the caller must point at a row.
func (s stack) push() stack { return s[:len(s)+1] }

func (s stack) rows() []int {
	rows := make([]int, len(s)-1)
	for i := range rows {
		rows[i] = s[i+1].row
	}
	return rows
}

func (f *frame) at(s space, offset uintptr) unsafe.Pointer {
	return unsafe.Add(f.base[s%spaces], offset)
}

// run is a number of rows in memory. A stride of 0 repeats one row.
type run struct {
	base   [spaces]unsafe.Pointer
	stride [spaces]uintptr
}

func (f *frame) seek(r *run, row int) {
	i := uintptr(row)
	f.base[imageSpace] = unsafe.Add(r.base[imageSpace], i*r.stride[imageSpace])
	f.base[textSpace] = unsafe.Add(r.base[textSpace], i*r.stride[textSpace])
	f.base[slotSpace] = unsafe.Add(r.base[slotSpace], i*r.stride[slotSpace])
	f.base[goSpace] = unsafe.Add(r.base[goSpace], i*r.stride[goSpace])
	f.row = row
}

// first returns the bases of the first row.
func (r *Rows) first() [spaces]unsafe.Pointer {
	return [spaces]unsafe.Pointer{
		imageSpace: unsafe.Pointer(unsafe.SliceData(r.Data)),
		textSpace:  unsafe.Pointer(unsafe.SliceData(r.Texts)),
		slotSpace:  unsafe.Pointer(unsafe.SliceData(r.Slots)),
	}
}

const (
	textSize = unsafe.Sizeof("")
	slotSize = unsafe.Sizeof(Rows{})
)

func strides(body *layout.Body) [spaces]uintptr {
	return [spaces]uintptr{uintptr(len(body.Image)), uintptr(body.Texts) * textSize, uintptr(body.Slots) * slotSize}
}

// cell is where one field's value lies in a row.
type cell struct {
	space  space
	offset uintptr
	format number.Format // of an element
	holds  layout.Storage
	// discard is set when a decoded value has nowhere to go.
	discard bool
	// pointee is the type behind a Go pointer, and zero, which holds the field's Default
	// if it has one, stands in while that is nil.
	pointee reflect.Type
	zero    unsafe.Pointer
}

func instanceCell(f *layout.Field) cell {
	c := cell{space: imageSpace, offset: uintptr(f.Offset), format: f.Format, holds: f.Storage}
	switch f.Storage {
	case layout.InTexts:
		c.space, c.offset = textSpace, c.offset*textSize
	case layout.InSlots:
		c.space, c.offset = slotSpace, c.offset*slotSize
	case layout.InImage, layout.Nowhere:
	}
	return c
}

// reading returns the address of the value.
func (c *cell) reading(f *frame) unsafe.Pointer {
	p := f.at(c.space, c.offset)
	if c.zero == nil {
		return p
	}
	if p = *(*unsafe.Pointer)(p); p == nil {
		return c.zero
	}
	return p
}

// writing returns the address of the value, and fills a nil pointer first.
func (c *cell) writing(f *frame) unsafe.Pointer {
	p := f.at(c.space, c.offset)
	if c.zero == nil {
		return p
	}
	return c.allocate((*unsafe.Pointer)(p))
}

func (c *cell) allocate(p *unsafe.Pointer) unsafe.Pointer {
	if *p == nil {
		*p = reflect.New(c.pointee).UnsafePointer()
	}
	return *p
}

func (c *cell) isNil(f *frame) bool { return *(*unsafe.Pointer)(f.at(c.space, c.offset)) == nil }

func bytesAt(p unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(p), n) }

// elements returns the memory of the first n elements, for reading.
func (c *cell) elements(f *frame, n int) []byte { return bytesAt(c.reading(f), n*int(c.format.Width)) }

// room returns the memory of the first n elements, for writing.
func (c *cell) room(f *frame, n int) []byte { return bytesAt(c.writing(f), n*int(c.format.Width)) }

func (c *cell) number(f *frame) number.Value { return c.format.Load(c.elements(f, 1)) }

// text returns a string, or raw bytes viewed as one until they next change.
func (c *cell) text(f *frame) string {
	if c.holds == layout.InSlots {
		return alias(*(*[]byte)(c.reading(f)))
	}
	return *(*string)(c.reading(f))
}

func (c *cell) setText(f *frame, s string) { *(*string)(c.writing(f)) = s }

func (c *cell) setBytes(f *frame, b []byte) {
	p := (*[]byte)(c.writing(f))
	*p = append((*p)[:0], b...)
}

// alias views b as a string. Whoever keeps the string must know that b will not change.
func alias(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (f *frame) state(field *layout.Field) *byte {
	return (*byte)(f.at(imageSpace, uintptr(field.State)))
}

func (f *frame) slot(body *layout.Body) *Rows {
	return (*Rows)(f.at(slotSpace, uintptr(body.Slot)*slotSize))
}

// sliceHeader is the layout of every Go slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

const sliceLenOffset = unsafe.Offsetof(sliceHeader{}.len)

func (f *frame) slice(offset uintptr) *sliceHeader { return (*sliceHeader)(f.at(goSpace, offset)) }

// setLen gives a slice of type t the length n, keeping all within its capacity.
func (h *sliceHeader) setLen(t reflect.Type, n int) {
	if n > h.cap {
		h.len = h.cap
		reflect.NewAt(t, unsafe.Pointer(h)).Elem().Grow(n - h.cap)
	}
	h.len = n
}

// lengthCell is the length of the slice or string at offset, which is its second word.
func lengthCell(s space, offset uintptr) cell {
	format, _ := GoFormat(reflect.TypeFor[uint]())
	return cell{space: s, offset: offset + sliceLenOffset, format: format, holds: layout.InImage}
}

// reset gives part of a Go row its initial value.
type reset struct {
	offset uintptr
	// bits is what store puts in width bytes. If width is 0, kind says what is emptied.
	bits  uint64
	width uint8
	kind  reflect.Kind // String, Slice or Pointer
}

func (r *reset) release(f *frame) {
	switch p := unsafe.Add(f.base[goSpace], r.offset); r.kind {
	case reflect.String:
		*(*string)(p) = ""
	case reflect.Slice:
		(*sliceHeader)(p).len = 0
	default:
		*(*unsafe.Pointer)(p) = nil
	}
}

func (f *frame) reset(resets []reset) {
	for i := range resets {
		if r := &resets[i]; r.width > 0 {
			store(f.at(goSpace, r.offset), r.width, r.bits)
		} else {
			r.release(f)
		}
	}
}
