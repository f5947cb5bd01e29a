package stream

const (
	flush   = 256
	longest = 11 // bits in a code of Ultima Online
)

type entry struct {
	value uint16 // a code, or a symbol
	bits  uint8
}

// handCode is Ultima Online's Huffman code, as a server would keep it for itself.
type handCode struct {
	codes   [flush + 1]entry
	symbols [1 << longest]entry // by the next bits of the input
	tree    [][2]int16          // a child is a node, or the complement of a symbol
}

func newHandCode(digits []string) *handCode {
	h := &handCode{tree: make([][2]int16, 1)}
	for symbol, text := range digits {
		code, node := uint16(0), int16(0)
		for i := range len(text) {
			bit := text[i] - '0'
			code = code<<1 | uint16(bit)
			if i == len(text)-1 {
				h.tree[node][bit] = ^int16(symbol)
			} else if h.tree[node][bit] == 0 {
				h.tree[node][bit] = int16(len(h.tree))
				h.tree = append(h.tree, [2]int16{})
			}
			node = h.tree[node][bit]
		}
		h.codes[symbol] = entry{code, uint8(len(text))}
		spare := longest - len(text)
		for i := range 1 << spare {
			h.symbols[int(code)<<spare|i] = entry{uint16(symbol), uint8(len(text))}
		}
	}
	return h
}

func (h *handCode) append(dst, packet []byte) []byte {
	var pending uint64
	var bits uint8
	for _, b := range packet {
		c := h.codes[b]
		pending = pending<<(c.bits&63) | uint64(c.value)
		bits += c.bits
		if bits >= 32 {
			bits -= 32
			dst = be.AppendUint32(dst, uint32(pending>>(bits&63)))
		}
	}
	c := h.codes[flush]
	bits += c.bits
	pending = (pending<<c.bits | uint64(c.value)) << (64 - bits)
	return be.AppendUint64(dst, pending)[:len(dst)+int(bits+7)/8]
}

func (h *handCode) decodeByTable(dst, src []byte) []byte {
	var pending uint64 // the next bits, from the top
	var bits uint8
	for {
		if bits < longest {
			for ; bits <= 56 && len(src) > 0; src, bits = src[1:], bits+8 {
				pending |= uint64(src[0]) << ((56 - bits) & 63)
			}
		}
		e := h.symbols[pending>>(64-longest)]
		if e.bits > bits {
			return dst
		}
		if e.value == flush {
			e.bits += (bits - e.bits) % 8
		} else {
			dst = append(dst, byte(e.value))
		}
		pending, bits = pending<<(e.bits&63), bits-e.bits
	}
}

func (h *handCode) decodeByTree(dst, src []byte) []byte {
	node := int16(0)
	for _, b := range src {
		for shift := 7; shift >= 0; shift-- {
			node = h.tree[node][b>>shift&1]
			if node == ^flush {
				node = 0
				break
			}
			if node < 0 {
				dst, node = append(dst, byte(^node)), 0
			}
		}
	}
	return dst
}
