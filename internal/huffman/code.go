// Package huffman compresses a stream of packets with a static prefix code that has a flush symbol.
//
// Codes fill bytes from the most significant bit. Each packet ends with the flush code and
// zero bits up to the next byte boundary. The package holds no table of its own.
package huffman

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// Flush is the symbol that ends a packet. Symbols 0 to 255 are bytes.
	Flush = 256
	// Symbols is the number of codes in a table.
	Symbols = Flush + 1
	// MaxBits is the length of the longest code allowed.
	MaxBits = 16
)

// Code is a compiled table. It never changes, and is safe for concurrent use.
type Code struct {
	words [Symbols]word

	// Both tables are indexed by the next width bits of input.
	width uint
	steps []step
	runs  []run
}

// word is the code of one symbol, in the low bits.
type word struct {
	bits   uint16
	length uint8
}

// New compiles a table of [Symbols] strings of binary digits, indexed by symbol.
// The code must be prefix-free, but need not use every bit pattern.
func New(codes []string) (*Code, error) {
	if len(codes) != Symbols {
		return nil, fmt.Errorf("the table has %d codes, want %d: one for each byte and one for flush", len(codes), Symbols)
	}
	c := &Code{width: minWidth}
	for symbol, code := range codes {
		if len(code) > MaxBits {
			return nil, fmt.Errorf("the code of symbol %d has %d bits, above the limit of %d", symbol, len(code), MaxBits)
		}
		bits, err := strconv.ParseUint(code, 2, MaxBits)
		if err != nil {
			return nil, fmt.Errorf("the code of symbol %d is %q, want binary digits", symbol, code)
		}
		c.words[symbol] = word{uint16(bits), uint8(len(code))}
		c.width = max(c.width, uint(len(code)))
	}
	if err := checkPrefixFree(codes); err != nil {
		return nil, err
	}
	c.buildSteps(codes)
	c.buildRuns()
	return c, nil
}

// checkPrefixFree makes sure that no code starts with another. In sorted order a code comes
// directly before the codes that start with it, so it is enough to compare neighbours.
func checkPrefixFree(codes []string) error {
	symbols := make([]int, len(codes))
	for i := range symbols {
		symbols[i] = i
	}
	slices.SortStableFunc(symbols, func(a, b int) int { return strings.Compare(codes[a], codes[b]) })
	for i, b := range symbols[1:] {
		if a := symbols[i]; strings.HasPrefix(codes[b], codes[a]) {
			return fmt.Errorf("the table is not prefix-free: the code %s of symbol %d starts with the code %s of symbol %d",
				codes[b], b, codes[a], a)
		}
	}
	return nil
}

// Append appends the compressed and flushed packet to dst. It may write to the spare
// capacity of dst beyond the result, which therefore must not hold packet.
func (c *Code) Append(dst, packet []byte) []byte {
	var bits uint64 // the low n bits are not yet written; n is below 8 between steps
	var n uint
	for len(packet) > 0 {
		// Three codes always fit in one 8-byte store. Only its complete bytes are kept,
		// and the next store writes the remaining bits again.
		out, end := dst[:cap(dst)], len(dst)
		for len(packet) >= 3 && len(out)-end >= 8 {
			x, y, z := c.words[packet[0]], c.words[packet[1]], c.words[packet[2]]
			three := (uint64(x.bits)<<(y.length&63)|uint64(y.bits))<<(z.length&63) | uint64(z.bits)
			length := uint(x.length + y.length + z.length)
			bits, n = bits<<(length&63)|three, n+length
			binary.BigEndian.PutUint64(out[end:], bits<<(-n&63))
			end, n, packet = end+int(n/8), n%8, packet[3:]
		}
		dst = out[:end]
		if len(packet) > 0 {
			dst, bits, n = appendWord(dst, bits, n, c.words[packet[0]])
			packet = packet[1:]
		}
	}
	dst, bits, n = appendWord(dst, bits, n, c.words[Flush])
	if n > 0 {
		dst = append(dst, byte(bits<<(8-n)))
	}
	return dst
}

func appendWord(dst []byte, bits uint64, n uint, w word) ([]byte, uint64, uint) {
	bits, n = bits<<(w.length&63)|uint64(w.bits), n+uint(w.length)
	for n >= 8 {
		n -= 8
		dst = append(dst, byte(bits>>(n&63)))
	}
	return dst, bits, n
}
