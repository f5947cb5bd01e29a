package layout

import (
	"math/bits"
	"unsafe"
)

// table maps one or two strings to a value. It is a third faster than a Go map on
// field names, and keeps its entries in the order added, which is the order in which
// servers tend to set them.
type table[V any] struct {
	slots   []uint32 // 1 + an index into entries, or 0
	entries []tableEntry[V]
}

type tableEntry[V any] struct {
	key, key2 string
	value     V
}

// get finds an entry whose second key is empty.
func (t *table[V]) get(key string) *V {
	mask := uint64(len(t.slots) - 1)
	for h := hash(key, 0); len(t.slots) > 0 && t.slots[h&mask] != 0; h++ {
		if e := &t.entries[t.slots[h&mask]-1]; e.key == key {
			return &e.value
		}
	}
	return nil
}

func (t *table[V]) get2(key, key2 string) *V {
	mask := uint64(len(t.slots) - 1)
	for h := hash2(key, key2); len(t.slots) > 0 && t.slots[h&mask] != 0; h++ {
		if e := &t.entries[t.slots[h&mask]-1]; e.key == key && e.key2 == key2 {
			return &e.value
		}
	}
	return nil
}

// reserve makes room for n entries in an empty table.
func (t *table[V]) reserve(n int) {
	t.entries, t.slots = make([]tableEntry[V], 0, n), make([]uint32, 4<<bits.Len(uint(n)))
}

// add returns the value of a key, new if need be. The pointer lasts until the next add.
func (t *table[V]) add(key, key2 string) *V {
	if v := t.get2(key, key2); v != nil {
		return v
	}
	t.entries = append(t.entries, tableEntry[V]{key: key, key2: key2})
	from := len(t.entries) - 1
	if 4*len(t.entries) > len(t.slots) {
		t.slots, from = make([]uint32, max(32, 2*len(t.slots))), 0
	}
	mask := uint64(len(t.slots) - 1)
	for i := from; i < len(t.entries); i++ {
		h := hash2(t.entries[i].key, t.entries[i].key2)
		for t.slots[h&mask] != 0 {
			h++
		}
		t.slots[h&mask] = uint32(i + 1)
	}
	return &t.entries[len(t.entries)-1].value
}

func hash2(key, key2 string) uint64 {
	if key2 == "" {
		return hash(key, 0)
	}
	return hash(key2, hash(key, 0))
}

// hash takes in every byte, because real names differ in the middle.
func hash(s string, seed uint64) uint64 {
	var a, b uint64
	switch n := len(s); {
	case n >= 8:
		for i := 0; i < n-16; i += 8 {
			seed = mix(load64(s[i:])^0x9E3779B97F4A7C15, seed^0xD6E8FEB86659FD93)
		}
		a, b = load64(s[max(n-16, 0):]), load64(s[n-8:])
	case n >= 4:
		a, b = load32(s), load32(s[n-4:])
	case n > 0:
		a = uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return mix(a^0xA0761D6478BD642F^seed, b^0xE7037ED1A0B428DB+uint64(len(s)))
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// view reads b as a string, since a conversion would allocate for names above 32
// bytes. Invariant: the string is only looked up, and is dropped before b changes.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
