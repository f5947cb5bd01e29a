package layout

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/internal/inline"
)

// table maps a string to a value. Unlike in a Go map, a look-up calls nothing, and the
// entries lie in the order added, which is the order in which servers tend to set them.
type table[V any] struct {
	buckets []*tableEntry[V] // a power of two of them
	mask    uint64
	// spare is the room for the next entries.
	spare []tableEntry[V]
	count int
}

type tableEntry[V any] struct {
	// head and tail are all of a key of up to 16 bytes, and the two ends of a longer one.
	head, tail uint64
	key        string
	next       *tableEntry[V] // in the same bucket
	value      V
}

// get returns the value of a key, or nil. The table must have been given room. It is inlined.
func (t *table[V]) get(key string) *V {
	return inline.Call(func() *V {
		n := len(key)
		var head, tail uint64
		switch {
		case n > 16:
			head, tail = load64(key, 0), load64(key, n-8)
			for e := t.bucket(hash(head^hashMiddle(key), tail, n)); e != nil; e = e.next {
				if e.head == head && e.tail == tail && len(e.key) == n && sameMiddle(e.key, key) {
					return &e.value
				}
			}
			return nil
		case n >= 8:
			head, tail = load64(key, 0), load64(key, n-8)
		default:
			head = loadShort(key)
		}
		for e := t.bucket(hash(head, tail, n)); e != nil; e = e.next {
			if e.head == head && e.tail == tail && len(e.key) == n {
				return &e.value
			}
		}
		return nil
	})
}

func (t *table[V]) bucket(hash uint64) *tableEntry[V] { return t.buckets[hash&t.mask] }

// reserve makes room for n entries in an empty table.
func (t *table[V]) reserve(n int) {
	t.spare = make([]tableEntry[V], n)
	t.rehash(2 << bits.Len(uint(n)))
}

func (t *table[V]) rehash(size int) {
	old := t.buckets
	t.buckets, t.mask = make([]*tableEntry[V], size), uint64(size-1)
	for _, e := range old {
		for e != nil {
			next := e.next
			t.link(e)
			e = next
		}
	}
}

func (t *table[V]) link(e *tableEntry[V]) {
	head := e.head
	if len(e.key) > 16 {
		head ^= hashMiddle(e.key)
	}
	first := &t.buckets[hash(head, e.tail, len(e.key))&t.mask]
	e.next, *first = *first, e
}

// add returns the value of a key, new if need be.
func (t *table[V]) add(key string) *V {
	if v := t.get(key); v != nil {
		return v
	}
	if len(t.spare) == 0 {
		t.spare = make([]tableEntry[V], 1+t.count/2)
	}
	e := &t.spare[0]
	t.spare, e.key = t.spare[1:], key
	if len(key) >= 8 {
		e.head, e.tail = load64(key, 0), load64(key, len(key)-8)
	} else {
		e.head = loadShort(key)
	}
	t.count++
	if 2*t.count > len(t.buckets) {
		t.rehash(2 * len(t.buckets))
	}
	t.link(e)
	return &e.value
}

// values yields the values in no particular order.
func (t *table[V]) values(yield func(*V) bool) {
	for _, e := range t.buckets {
		for ; e != nil; e = e.next {
			if !yield(&e.value) {
				return
			}
		}
	}
}

func hash(head, tail uint64, size int) uint64 {
	high, low := bits.Mul64(head^0xA0761D6478BD642F, tail^0xE7037ED1A0B428DB+uint64(size))
	return high ^ low
}

// hashMiddle takes in the bytes between the head and the tail of a long key: real names differ there.
func hashMiddle(s string) uint64 {
	h := load64(s, 8)
	for i := len(s) - 16; i > 8; i -= 8 {
		h = h*0x9E3779B97F4A7C15 + load64(s, i)
	}
	return bits.RotateLeft64(h, 29)
}

// sameMiddle compares two long keys whose lengths, heads and tails are equal.
func sameMiddle(a, b string) bool {
	differs := load64(a, 8) ^ load64(b, 8)
	for i := len(b) - 16; i > 8; i -= 8 {
		differs |= load64(a, i) ^ load64(b, i)
	}
	return differs == 0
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
