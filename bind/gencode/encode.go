package gencode

import (
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// Encoder is the state of one packet that is being written.
type Encoder struct{ tally }

// Extend makes dst longer by n bytes, which may hold anything.
func Extend(dst []byte, n int) []byte {
	if cap(dst)-len(dst) < n {
		return append(dst, make([]byte, n)...)
	}
	return dst[:len(dst)+n]
}

func unlessFailed(dst []byte, err error) []byte {
	if err != nil {
		return nil
	}
	return dst
}

// AppendInteger appends an integer by its rule. A negative one is in two's complement.
func (env *Env) AppendInteger(rule int, dst []byte, v uint64) []byte {
	s := stepOf[*step.Integer](env, rule)
	return unlessFailed(s.Rule.Append(dst, s.Wire.Value(v)))
}

// AppendBits appends a bit field by its rule.
func (e *Encoder) AppendBits(env *Env, rule int, dst []byte, v uint64) []byte {
	s := stepOf[*step.Bits](env, rule)
	spare, ok := e.startBits(s.Rule, len(dst))
	if !ok {
		return nil
	}
	dst, e.spareBits = s.Rule.Append(dst, spare, v)
	e.bitEnd = len(dst)
	return dst
}

// AppendText appends text by its rule.
func (env *Env) AppendText(rule int, dst []byte, text string) []byte {
	return unlessFailed(stepOf[*step.Span](env, rule).Rule.Append(dst, text))
}

// PutText fills the room of text that has a fixed length, and reports whether it could. It does
// without the rule for plain text.
func (env *Env) PutText(rule int, room []byte, text string) bool {
	if len(text) <= len(room) && step.PlainPrefix(text) == len(text) {
		clear(room[copy(room, text):])
		return true
	}
	out := env.AppendText(rule, room[:0:len(room)], text)
	return copy(room, out) == len(room) && len(out) == len(room)
}

// AppendBytes appends raw bytes by their rule.
func (env *Env) AppendBytes(rule int, dst, b []byte) []byte {
	return unlessFailed(stepOf[*step.Span](env, rule).Rule.Append(dst, interp.Alias(b)))
}

// Replace replaces the elements of a field, which begin at dst[at], with what their rule makes of them.
func (env *Env) Replace(rule int, dst []byte, at int) []byte {
	out, err := stepOf[*step.Call](env, rule).Rule.Append(dst, dst[at:])
	if err != nil {
		return nil
	}
	return append(out[:at], out[len(dst):]...)
}

// Seal finishes the block that begins at dst[at]. If the block has a length, it is first filled up to that.
func (env *Env) Seal(rule int, dst []byte, at int, length int64) []byte {
	b := stepOf[*step.Block](env, rule)
	if b.Length != nil {
		if length > int64(env.limits().Encoded) || length*int64(b.Unit) < int64(len(dst)-at) {
			return nil
		}
		dst = buffer.AppendZeros(dst, at+int(length)*b.Unit-len(dst))
	}
	if b.Inflates && len(dst)-at > env.limits().Inflated {
		return nil
	}
	return unlessFailed(b.Rule.Seal(dst, at))
}
