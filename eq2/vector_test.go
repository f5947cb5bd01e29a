//go:build linux && amd64 && !purego

package eq2

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// guarded is memory between two pages that fault when they are touched.
type guarded []byte

func newGuarded(tb testing.TB) guarded {
	tb.Helper()
	const size = 1 << 16
	page := os.Getpagesize()
	all, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, syscall.Munmap(all)) })
	require.NoError(tb, syscall.Mprotect(all[page:page+size], syscall.PROT_READ|syscall.PROT_WRITE))
	return all[page : page+size]
}

// place copies data so that it ends at the upper guard, or else starts shift-1 bytes after the lower one.
func (g guarded) place(data []byte, shift int) []byte {
	start := len(g) - len(data)
	if shift > 0 {
		start = shift - 1
	}
	copy(g[start:], data)
	return g[start : start+len(data) : start+len(data)]
}

// room is place for an empty buffer of some capacity, which holds no zeros.
func (g guarded) room(size, shift int) []byte {
	return g.place(bytes.Repeat([]byte{0xEE}, size), shift)[:0]
}

// packByBytes is the format with no short cut.
func packByBytes(data []byte, reverse bool) []byte {
	var blocks []byte
	for len(data) > 0 {
		n := 0
		for n < min(len(data), maxRun) && data[n] == 0 {
			n++
		}
		control, literals := byte(n), []byte(nil)
		if n == 0 {
			control, n = groupFlag, min(len(data), groupSize)
			for i, b := range data[:n] {
				if b != 0 {
					control, literals = control|1<<i, append(literals, b)
				}
			}
		}
		if reverse {
			slices.Reverse(literals)
		}
		blocks, data = append(append(blocks, control), literals...), data[n:]
	}
	return withLength(blocks)
}

func withLength(blocks []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(blocks))), blocks...)
}

// rig runs the assembly and the plain Go on guarded buffers.
type rig struct{ in, state, out guarded }

func newRig(tb testing.TB) rig {
	tb.Helper()
	if !hasVectors() {
		tb.Skip("this processor lacks AVX2 or BMI2")
	}
	tb.Cleanup(func() { useVectors = true })
	return rig{newGuarded(tb), newGuarded(tb), newGuarded(tb)}
}

func same(t *testing.T, want, got []byte, what string) {
	t.Helper()
	if !bytes.Equal(want, got) {
		require.Equal(t, want, got, "%s, vectors %v", what, useVectors)
	}
}

// roundTrip packs data, also as a delta, and unpacks it. The spare bytes of the buffers may be negative.
func (r rig) roundTrip(t *testing.T, data []byte, shift, spare int, reverse bool) {
	t.Helper()
	want := packByBytes(data, reverse)
	before, after := make([]byte, len(data)), make([]byte, len(data))
	for i, b := range data {
		before[i] = byte(i * 7)
		after[i] = before[i] ^ b
	}
	for _, useVectors = range []bool{true, false} {
		size := max(len(want)+spare, 0)
		same(t, want, appendPacked(r.out.room(size, shift), r.in.place(data, shift), nil, reverse), "pack")

		state := r.state.place(before, shift/2)
		same(t, want, appendPacked(r.out.room(size, shift), r.in.place(after, shift), state, reverse), "delta")
		same(t, after, state, "state")

		got, err := AppendUnpack(r.out.room(max(len(data)+min(spare, 0), 0), shift), r.in.place(want, shift), len(data), reverse)
		require.NoError(t, err)
		same(t, data, got, "unpack")
	}
}

// unpackAlike unpacks any blocks. With no buffer and no vectors they are checked one by one, which sets the result.
func (r rig) unpackAlike(t *testing.T, blocks []byte, size, shift int, reverse bool) {
	t.Helper()
	packed := r.in.place(withLength(blocks), shift)
	useVectors = false
	want, wantErr := AppendUnpack(nil, packed, size, reverse)
	for _, useVectors = range []bool{true, false} {
		got, err := AppendUnpack(r.out.room(size, shift), packed, size, reverse)
		require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err))
		same(t, want, got, "any blocks")
	}
}

// patchy returns stretches of bytes, each with its own share of zeros.
func patchy(random *rand.Rand, size int) []byte {
	data := make([]byte, 0, size)
	for len(data) < size {
		share := []int{0, 0, 1, 4, 8}[random.IntN(5)]
		for range min(1+random.IntN(4<<random.IntN(8)), size-len(data)) {
			data = append(data, byte(1+random.IntN(255))*byte(min(1, share/(1+random.IntN(8)))))
		}
	}
	return data
}

func TestVectorsAtEveryLengthAndAlignment(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(5, 6))
	for size := range 600 {
		for shift := range 33 {
			if testing.Short() && shift > 1 {
				break
			}
			r.roundTrip(t, patchy(random, size), shift, []int{0, 0, 200, -size / 2}[random.IntN(4)], random.IntN(2) == 0)
		}
	}
	for size := 600; size < 20_000; size += 97 {
		r.roundTrip(t, patchy(random, size), size%3, 0, size%2 == 0)
	}
}

func TestVectorsOnEveryRun(t *testing.T) {
	r := newRig(t)
	for run := range 1200 {
		for _, before := range []int{0, 1 + run%61} {
			data := slices.Concat(bytes.Repeat([]byte{1}, before), make([]byte, run), []byte{2}, make([]byte, 1200-run))
			r.roundTrip(t, data, run%34, 200, true)
		}
	}
}

func TestVectorsOnDamagedBlocks(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(7, 8))
	for i := range 5000 {
		data := patchy(random, 1+random.IntN(1500))
		blocks := packByBytes(data, true)[lengthSize:]
		blocks[random.IntN(len(blocks))] = byte(random.IntN(256))
		size := []int{len(data), random.IntN(len(data) + 200)}[i%2]
		r.unpackAlike(t, blocks[:len(blocks)-i%3/2], size, i%5, i%7 < 4)
	}
}

func FuzzVectors(f *testing.F) {
	r, random := newRig(f), rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{63, 64, 300, 3000} {
		data := patchy(random, size)
		f.Add(data, uint16(2*size), uint8(0), int8(0), false)
		f.Add(packByBytes(data, true)[lengthSize:], uint16(2*size), uint8(1), int8(100), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, size uint16, shift uint8, spare int8, reverse bool) {
		data = data[:min(len(data), 1<<15)]
		r.roundTrip(t, data, int(shift%65), int(spare), reverse)
		r.unpackAlike(t, data, int(size>>1), int(shift%65), reverse)
	})
}
