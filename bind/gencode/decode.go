package gencode

import (
	"math"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Decoder is the state of one packet that is being read. Its methods take the input, which must
// have no capacity beyond the packet, and a position in it.
type Decoder struct {
	tally
	// ZeroCopy lets strings share the memory of the input.
	ZeroCopy bool
	// text is memory that will not change. It stands for the input from the position from on.
	text string
	from int
	// arena takes text that has to be converted.
	arena           []byte
	spent, inflated int64
}

// Spend counts the memory for n rows of a size, and reports whether the packet is surely within its
// budget. That leaves half of the limit, and all that the input's own bytes pay for, to the text and to
// the rows that take enough bytes not to be counted.
func (d *Decoder) Spend(env *Env, n, size int64) bool {
	d.spent += n * size
	return d.spent <= int64(min(env.limits().RowMemory/2, math.MaxInt32))
}

// Text returns n bytes of the input as a string that later changes to the input do not reach. The
// first string copies the rest of the input, and all are then sliced from that one copy.
func (d *Decoder) Text(in []byte, pos, n int) string {
	if n == 0 {
		return ""
	}
	if d.text == "" {
		d.keep(in, pos)
	}
	return d.text[pos-d.from:][:n]
}

// keep takes the input from pos on.
func (d *Decoder) keep(in []byte, pos int) {
	d.text, d.from = interp.Alias(in[pos:cap(in)]), pos
	if !d.ZeroCopy {
		d.text = strings.Clone(d.text)
	}
}

// Integer reads an integer by its rule. A negative one is in two's complement.
func (env *Env) Integer(rule int, in []byte, pos int) (uint64, int) {
	v, n, err := stepOf[*step.Integer](env, rule).Rule.Consume(in[pos:])
	if err != nil {
		return 0, -1
	}
	return v.Bits, pos + n
}

// Bits reads a bit field by its rule.
func (d *Decoder) Bits(env *Env, rule int, in []byte, pos int) (uint64, int) {
	s := stepOf[*step.Bits](env, rule)
	spare, ok := d.startBits(s.Rule, pos)
	skip := 0
	if spare > 0 {
		pos, skip = pos-1, 8-spare
	}
	bits, n, spare, err := s.Rule.Consume(in[pos:], skip)
	if !ok || err != nil {
		return 0, -1
	}
	d.bitEnd, d.spareBits = pos+n, spare
	return s.Wire.Value(bits).Bits, d.bitEnd
}

// String reads text by its rule.
func (d *Decoder) String(env *Env, rule int, in []byte, pos int) (string, int) {
	s := stepOf[*step.Span](env, rule)
	value, n, err := s.Rule.Consume(in[pos:])
	if err != nil {
		return "", -1
	}
	if len(value) == 0 {
		return "", pos + n
	}
	var text string
	switch {
	case s.Charset != nil:
		text, err = s.Charset.Decode(value)
	case s.Encoding.Verbatim(value):
		text = d.verbatim(env, in, value)
	default:
		start := d.reserve(value)
		d.arena, err = s.Encoding.AppendDecoded(d.arena, value)
		text = interp.Alias(d.arena[start:])
	}
	if err != nil {
		return "", -1
	}
	return text, pos + n
}

// FixedText reads text that has a room of n bytes, which the input must hold, and reports whether it
// could. It does without the rule for plain text.
func (d *Decoder) FixedText(env *Env, rule int, in []byte, pos, n int) (string, bool) {
	room := in[pos : pos+n]
	if plain := step.PlainPrefix(room); plain == n || room[plain] == 0 {
		return d.verbatim(env, in, room[:plain]), true
	}
	text, end := d.String(env, rule, in, pos)
	return text, end == pos+n
}

// verbatim returns a part of the input as a string. If other text of the packet may have to be
// converted, the two share one allocation.
func (d *Decoder) verbatim(env *Env, in, value []byte) string {
	if len(value) == 0 || d.ZeroCopy || d.text != "" || !private.Own(&env.rules).Converts {
		return d.Text(in, cap(in)-cap(value), len(value))
	}
	start := d.reserve(value)
	d.arena = append(d.arena, value...)
	return interp.Alias(d.arena[start:])
}

// reserve returns where a value will begin in the arena. That starts with room for the rest of the
// input and half as much again, which UTF-16 never outgrows.
func (d *Decoder) reserve(value []byte) int {
	if d.arena == nil {
		d.arena = make([]byte, 0, cap(value)+cap(value)/2)
	}
	return len(d.arena)
}

// Bytes reads raw bytes by their rule, and returns them as a part of the input.
func (env *Env) Bytes(rule int, in []byte, pos int) ([]byte, int) {
	value, n, err := stepOf[*step.Span](env, rule).Rule.Consume(in[pos:])
	if err != nil {
		return nil, -1
	}
	return value, pos + n
}

// Block is a block that is being read, with what was being read around it.
type Block struct {
	step      *step.Block
	outer     []byte
	end, from int
	text      string
	made      bool
}

// Open begins a block, which has a length if its step says so. It returns the input and the position
// at which the content is to be read.
func (d *Decoder) Open(env *Env, rule int, b *Block, in []byte, pos int, length int64) ([]byte, int) {
	b.step, b.outer = stepOf[*step.Block](env, rule), in
	src := in[pos:]
	if b.step.Length != nil {
		if length < 0 || length > int64(len(src)/b.step.Unit) {
			return nil, -1
		}
		src = src[:int(length)*b.step.Unit]
	}
	// Bytes that are made pay for nothing, so they are charged all that they could be made to take.
	limits := env.limits()
	most := min(int64(limits.Inflated)-d.inflated, (int64(limits.RowMemory/2)-d.spent)/interp.BytesPerInputByte)
	opened, err := b.step.Rule.Open(src, int(most))
	if err != nil {
		return nil, -1
	}
	d.Align()
	b.end, b.made = pos+opened.Size, opened.Made
	if b.step.Last {
		in = in[:b.end:b.end]
	}
	if !b.made {
		return in[:b.end], b.end - len(opened.Content)
	}
	size := int64(len(opened.Content))
	d.inflated, d.spent = d.inflated+size, d.spent+size*interp.BytesPerInputByte
	b.text, b.from = d.text, d.from
	d.text, d.from = interp.Alias(opened.Content), 0
	return slices.Clip(opened.Content), 0
}

// Close ends a block whose content has been read up to pos. It returns the input and the position to go on with.
func (d *Decoder) Close(b *Block, pos int) ([]byte, int) {
	d.Align()
	switch {
	case b.made:
		d.text, d.from = b.text, b.from
	case b.step.Exact && pos < b.end:
		return nil, -1
	case b.step.Last:
		return b.outer, pos
	}
	return b.outer, b.end
}
