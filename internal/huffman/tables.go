package huffman

// minWidth is the fewest bits that index a decoding table. More bits give more symbols
// for each look-up, until the table outgrows the processor's first cache.
const minWidth = 12

// noSymbol marks bits that start no code.
const noSymbol = Flush + 1

// step is the first symbol of a bit pattern. For noSymbol, length is the number of bits
// after which no code can match.
type step struct {
	symbol uint16
	length uint8
}

// run packs the bytes that a bit pattern decodes to, up to a flush or an unfinished code. Its lowest
// byte is the number of bits used, the next is the number of decoded bytes, and the rest are those bytes.
type run uint64

const maxRun = 6

func (r run) length() uint  { return uint(r & 63) }
func (r run) count() int    { return int(uint8(r >> 8)) }
func (r run) bytes() uint64 { return uint64(r >> 16) }

func (c *Code) buildSteps(codes []string) {
	symbols, unfinished := map[string]uint16{}, map[string]bool{}
	for symbol, code := range codes {
		symbols[code] = uint16(symbol)
		for n := range len(code) {
			unfinished[code[:n]] = true
		}
	}
	// Walking the code tree from left to right meets the patterns in the order of the table.
	c.steps = make([]step, 0, 1<<c.width)
	var walk func(prefix string)
	walk = func(prefix string) {
		if unfinished[prefix] {
			walk(prefix + "0")
			walk(prefix + "1")
			return
		}
		symbol, ok := symbols[prefix]
		if !ok {
			symbol = noSymbol
		}
		for range 1 << (int(c.width) - len(prefix)) {
			c.steps = append(c.steps, step{symbol, uint8(len(prefix))})
		}
	}
	walk("")
}

func (c *Code) buildRuns() {
	c.runs = make([]run, len(c.steps))
	for pattern := range c.runs {
		var bytes, count, used run
		for ; count < maxRun; count++ {
			s := c.steps[pattern<<used&(len(c.steps)-1)]
			if s.symbol >= Flush || used+run(s.length) > run(c.width) {
				break
			}
			bytes |= run(s.symbol) << (8 * count)
			used += run(s.length)
		}
		c.runs[pattern] = bytes<<16 | count<<8 | used
	}
}
