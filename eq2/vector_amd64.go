//go:build !purego

package eq2

import "math/bits"

// useVectors reports whether the processor has AVX2 and BMI2. Tests turn it off.
var useVectors = hasVectors()

// shuffles holds the operands of PSHUFB for one order of the bytes. Each has the place that each of
// eight bytes is taken from, and a place with its high bit set gives zero.
type shuffles struct {
	gather  [256]uint64 // by mask; with groupFlag it has the size of the block instead
	scatter [256]uint64 // by mask for a group behind a run, and with groupFlag for one that stands alone
}

var inOrder, inReverse shuffles

// init works the shuffles out by running the plain Go on the numbers of the places.
func init() {
	const (
		ones   = 0x01010101_01010101
		high   = 0x80 * ones
		places = 0x07060504_03020100 | high // The high bits tell place 0 from a byte that is zero.
	)
	for _, reverse := range []bool{false, true} {
		s := shufflesFor(reverse)
		for mask := range uint8(groupFlag) {
			s.gather[mask] = gather(places&scatter(1<<64-1, mask, false), mask, reverse) ^ high
			s.gather[mask|groupFlag] = uint64(1 + bits.OnesCount8(mask))
			s.scatter[mask] = scatter(places+2*ones, mask, reverse) ^ high
			s.scatter[mask|groupFlag] = scatter(places+ones, mask, reverse) ^ high
		}
	}
}

func shufflesFor(reverse bool) *shuffles {
	if reverse {
		return &inReverse
	}
	return &inOrder
}

// The least that the assembly can work on. It takes these sizes for granted.
const (
	leastData   = 64
	leastRoom   = 128
	leastBlocks = 48
	leastOut    = maxRun + 8
)

// zeros is the state of data that is not a delta.
var zeros [128]byte

// packStart packs as many blocks of data as suit vectors and fit in out. Unless state is nil, it packs
// data XOR state, and copies what it has read to state.
func packStart(out, data, state []byte, reverse bool) (done progress) {
	switch table := &shufflesFor(reverse).gather; {
	case !useVectors, len(data) < leastData, len(out) < leastRoom:
	case state == nil:
		done.written, done.read = packVectors(out, data, &zeros[0], false, table)
	default:
		done.written, done.read = packVectors(out, data, &state[:len(data)][0], true, table)
		last := max(done.read-groupSize, 0) // The last group may reach beyond the last window.
		copy(state[last:done.read], data[last:])
	}
	return done
}

// expandStart expands as many blocks into out as suit vectors. Such blocks need no check.
func expandStart(out, blocks []byte, reverse bool) (done progress) {
	if useVectors && len(blocks) >= leastBlocks && len(out) >= leastOut {
		done.written, done.read = expandVectors(out, blocks, &shufflesFor(reverse).scatter)
	}
	return done
}

func hasVectors() bool

//go:noescape
func packVectors(dst, data []byte, state *byte, isDelta bool, shuffles *[256]uint64) (written, read int)

//go:noescape
func expandVectors(out, blocks []byte, shuffles *[256]uint64) (written, read int)
