package engine

// Many packets are nothing but fixed fields behind at most an opcode. Setting up an
// encoder or a decoder takes longer than moving those, so they go to the inner loops
// directly. The moves never look at the machine, which can therefore be nil.

import "slices"

// flatPacketSize returns the size of a packet that is flat in this way, or 0.
func (c *code) flatPacketSize() int {
	slow := slices.ContainsFunc(c.root.ops, func(o op) bool { return o.kind != opEnd && o.quick == quickNone })
	if slow || c.root.flatSize == 0 || c.header.Size() > 1 || c.root.counts != nil || c.root.bound && c.root.stored {
		return 0
	}
	return c.header.Size() + c.root.flatSize
}

// canAppendFlat reports whether appendFlat applies: dst must have the room already.
func (c *code) canAppendFlat(dst []byte, limit int) bool {
	return c.flat > 0 && c.flat <= cap(dst)-len(dst) && c.flat <= limit
}

func (c *code) appendFlat(dst []byte, f *frame) []byte {
	n := len(dst)
	dst = dst[:n+c.flat]
	dst[n] = byte(c.opcode) // The first field overwrites it if there is no opcode.
	(*encoder).sprint(nil, &c.root.ops[0], f, dataOf(dst), n+c.header.OpcodeWidth, len(dst))
	return dst
}

// canDecodeFlat reports whether decodeFlat applies: the packet must be whole.
func (c *code) canDecodeFlat(data []byte) bool {
	return uint(c.flat-1) < uint(len(data)) && (c.header.OpcodeWidth == 0 || uint64(data[0]) == c.opcode)
}

func (c *code) decodeFlat(data []byte, f *frame) int {
	(*decoder).sprint(nil, &c.root.ops[0], f, dataOf(data), c.header.OpcodeWidth, c.flat)
	return c.flat
}
