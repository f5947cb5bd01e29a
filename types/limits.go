package types

import "cmp"

// Limits bounds what one packet or one JSON document may cost. A zero field stands
// for its default.
type Limits struct {
	// Rows is the most rows in one array. The default is 65,535.
	Rows int
	// EmptyRows is the most rows in one packet that take no bytes on the wire.
	// The default is 65,535.
	EmptyRows int
	// Inflated is the most bytes that the zlib blocks of one packet may hold
	// together. The default is 16 MiB.
	Inflated int
	// Encoded is the most bytes in an encoded packet. The default is 16 MiB.
	Encoded int
	// RowMemory is the most memory that decoding one packet may take for its rows,
	// text and inflated bytes together, beyond 128 bytes for each byte that arrived.
	// The rows of one JSON document have the same budget. A reused instance drops
	// its rows once earlier packets have left it with more than RowMemory.
	// The default is 64 MiB.
	RowMemory int
}

// WithDefaults returns l with every field that is not above zero set to its default.
func (l Limits) WithDefaults() Limits {
	or := func(n, fallback int) int { return cmp.Or(max(n, 0), fallback) }
	return Limits{
		Rows:      or(l.Rows, 65535),
		EmptyRows: or(l.EmptyRows, 65535),
		Inflated:  or(l.Inflated, 16<<20),
		Encoded:   or(l.Encoded, 16<<20),
		RowMemory: or(l.RowMemory, 64<<20),
	}
}
