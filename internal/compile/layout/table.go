package layout

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// table maps a string to a value. Unlike in a Go map, a look-up calls nothing, and the
// entries lie in the order added, which is the order in which servers tend to set them.
type table[V any] struct {
	slots   []uint32 // 1 + an index into entries, or 0
	entries []tableEntry[V]
}

type tableEntry[V any] struct {
	// head and tail are all of a key of up to 16 bytes, and the two ends of a longer one.
	head, tail uint64
	key        string
	value      V
}

func (t *table[V]) get(key string) *V {
	var head, tail, middle uint64
	switch n := len(key); {
	case n > 16:
		middle = hashMiddle(key)
		fallthrough
	case n >= 8:
		head, tail = load64(key, 0), load64(key, n-8)
	default:
		head = loadShort(key)
	}
	for h := hash(head^middle, tail, len(key)); ; h++ {
		slot := t.slots[h&uint64(len(t.slots)-1)]
		if slot == 0 {
			return nil
		}
		if e := &t.entries[slot-1]; e.head == head && e.tail == tail && len(e.key) == len(key) && sameMiddle(e.key, key) {
			return &e.value
		}
	}
}

// reserve makes room for n entries in an empty table.
func (t *table[V]) reserve(n int) {
	t.entries, t.slots = make([]tableEntry[V], 0, n), make([]uint32, 4<<bits.Len(uint(n)))
}

// add returns the value of a key, new if need be. The pointer lasts until the next add.
func (t *table[V]) add(key string) *V {
	if v := t.get(key); v != nil {
		return v
	}
	e := tableEntry[V]{key: key}
	if len(key) >= 8 {
		e.head, e.tail = load64(key, 0), load64(key, len(key)-8)
	} else {
		e.head = loadShort(key)
	}
	t.entries = append(t.entries, e)
	from := len(t.entries) - 1
	if 4*len(t.entries) > len(t.slots) {
		t.slots, from = make([]uint32, 2*len(t.slots)), 0
	}
	mask := uint64(len(t.slots) - 1)
	for i := from; i < len(t.entries); i++ {
		e := &t.entries[i]
		h := hash(e.head^hashMiddle(e.key), e.tail, len(e.key))
		for t.slots[h&mask] != 0 {
			h++
		}
		t.slots[h&mask] = uint32(i + 1)
	}
	return &t.entries[len(t.entries)-1].value
}

func hash(head, tail uint64, size int) uint64 {
	high, low := bits.Mul64(head^0xA0761D6478BD642F, tail^0xE7037ED1A0B428DB+uint64(size))
	return high ^ low
}

// hashMiddle takes in the bytes between head and tail: real names differ there.
func hashMiddle(s string) (h uint64) {
	for i := 8; i < len(s)-8; i += 8 {
		h = (h ^ load64(s, i)) * 0x9E3779B97F4A7C15
	}
	return h ^ h>>32
}

// sameMiddle compares two strings whose lengths, heads and tails are equal.
func sameMiddle(a, b string) bool {
	for i := 8; i < len(b)-8; i += 8 {
		if load64(a, i) != load64(b, i) {
			return false
		}
	}
	return true
}

// loadShort packs a string of under 8 bytes, which its length makes unique.
func loadShort(s string) uint64 {
	if len(s) >= 4 {
		return uint64(load32(s, 0)) | uint64(load32(s, len(s)-4))<<32
	}
	var v uint64
	for i := range len(s) {
		v = v<<8 | uint64(s[i])
	}
	return v
}

// The loads read s from byte i on with no bounds check, which saves a quarter of the
// instructions of a look-up. Invariant: they only read, and each caller has checked the length.

func load32(s string, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

func load64(s string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// view reads b as a string, since a conversion would allocate for names above 32
// bytes. Invariant: the string is only looked up, and is dropped before b changes.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
