// Package codetest compares generated code with the interpreter. Its tests build a program from it and
// from the code that they have generated.
//
// It goes by reflection, because an instance of the generic codec for each type would take
// most of the time to compile. It also calls the code without the fallback, which would hide a fault.
package codetest

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"unsafe"

	"git.sharkk.net/eq2go/packetstruct/bind/gencode"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Type is a pointer to a generated type.
type Type interface{ StructName() string }

// Tally counts what was compared in one direction.
type Tally struct {
	// Layouts counts all, and Coded those that have code.
	Layouts, Coded int
	// Sound counts the packets of the latter that the interpreter accepted, and Done those that the code did too.
	Sound, Done int
	// Refused counts those that neither accepted.
	Refused int
}

// Report is the result of all comparisons.
type Report struct {
	Writing, Reading Tally
	Differences      []string
}

// Compare tries every layout of some types on random values, on the packets that are given for its struct,
// and on damaged copies of all those.
func (r *Report) Compare(title string, sb *builder.StructBuilder, all []Type, packets map[string][][]byte, rounds int) {
	for _, t := range all {
		variants := private.Of(sb).Current().Family(t.StructName()).Variants
		for i := range variants {
			c := &comparison{Report: r, random: rand.New(rand.NewPCG(1, uint64(r.Writing.Layouts))), goType: reflect.TypeOf(t).Elem()}
			c.title = fmt.Sprintf("%s: %s from %v", title, t.StructName(), variants[i].From)
			if err := c.bind(t, &variants[i]); err != nil {
				c.differs("%v", err)
				continue
			}
			for _, data := range packets[t.StructName()] {
				c.tryPacket(data)
			}
			for range rounds {
				c.tryPacket(c.write(c.randomValue()))
				c.tryPacket(randomBytes(c.random))
			}
		}
	}
}

// comparison is that of one layout.
type comparison struct {
	*Report
	title  string
	random *rand.Rand
	goType reflect.Type

	interpreter        *gobind.Codec
	code               gencode.Code[byte] // in truth of goType
	encoding, decoding gencode.Env
	limits             types.Limits
}

func (c *comparison) differs(format string, args ...any) {
	c.Differences = append(c.Differences, fmt.Sprintf("%s: %.2000s", c.title, fmt.Sprintf(format, args...)))
}

func (c *comparison) bind(t Type, variant *catalog.Variant) (err error) {
	c.interpreter, _, err = gobind.New(c.goType, variant, gobind.Options{Plans: true})
	if err != nil {
		return err
	}
	list := reflect.ValueOf(t).MethodByName("GeneratedCode").Call(nil)[0]
	all, plan := unsafe.Slice((*gencode.Code[byte])(list.UnsafePointer()), list.Len()), c.interpreter.Plan
	fingerprint := plan.Fingerprint()
	i := slices.IndexFunc(all, func(code gencode.Code[byte]) bool { return code.Fingerprint == fingerprint })
	if i < 0 {
		return fmt.Errorf("no code has the fingerprint %#x", fingerprint)
	}
	c.code, c.limits = all[i], variant.Template().Limits
	*private.Of(&c.encoding), c.encoding.Rows = gobind.RulesOf(plan.Encoder, c.limits), int64(c.limits.Rows)
	*private.Of(&c.decoding), c.decoding.Rows = gobind.RulesOf(plan.Decoder, c.limits), int64(c.limits.Rows)
	c.Writing.countLayout(c.code.Append != nil)
	c.Reading.countLayout(c.code.Decode != nil)
	return nil
}

func (t *Tally) countLayout(hasCode bool) {
	t.Layouts++
	t.Coded += int(gencode.Bit(hasCode))
}

func (t *Tally) countPacket(isSound, isDone bool) {
	t.Sound += int(gencode.Bit(isSound))
	t.Done += int(gencode.Bit(isDone))
	t.Refused += int(gencode.Bit(!isSound))
}

// randomValue returns a pointer to a new value.
func (c *comparison) randomValue() reflect.Value { return fillWith(c.random.Uint64(), c.goType) }

// tryPacket reads a packet and damaged copies of it, and writes again whatever could be read.
func (c *comparison) tryPacket(data []byte) {
	for _, data := range [][]byte{data, data[:c.random.IntN(len(data)+1)], damage(c.random, data), damage(c.random, data)} {
		if v, ok := c.read(data); ok {
			c.write(v)
		}
	}
}

// write returns the interpreter's bytes, which are none after an error.
func (c *comparison) write(v reflect.Value) []byte {
	want, err := c.interpreter.Append(nil, v.UnsafePointer())
	if c.code.Append == nil {
		return want
	}
	// What lies in the spare capacity must not show, and what lies before it must stay.
	front := bytes.Repeat([]byte{0xA5}, 1+c.random.IntN(len(want)+64))[:1]
	got := c.code.Append(front, (*byte)(v.UnsafePointer()), &c.encoding)
	isDone := got != nil && len(got)-len(front) <= c.limits.Encoded
	c.Writing.countPacket(err == nil, isDone)
	if isDone && (err != nil || got[0] != 0xA5 || !bytes.Equal(got[1:], want)) {
		c.differs("writing %s\ninterpreter: %.300x %v\ncode:      %.300x", show(v), want, err, got)
	}
	return want
}

// read returns the interpreter's value. Both sides start from equal values, which are in use half of the time.
func (c *comparison) read(data []byte) (v reflect.Value, ok bool) {
	want, got, zeroCopy := reflect.New(c.goType), reflect.New(c.goType), c.random.IntN(2) == 0
	if seed := c.random.Uint64(); seed%2 == 0 {
		want, got = fillWith(seed, c.goType), fillWith(seed, c.goType)
	}
	used, err := c.interpreter.Decode(data, want.UnsafePointer(), zeroCopy)
	if c.code.Decode == nil {
		return want, err == nil
	}
	n := c.code.Decode(slices.Clip(data), (*byte)(got.UnsafePointer()), &c.decoding, zeroCopy)
	c.Reading.countPacket(err == nil, n >= 0)
	if n < 0 && err == nil {
		// As in a codec, the interpreter takes over what the code has left in the value.
		n, _ = c.interpreter.Decode(data, got.UnsafePointer(), zeroCopy)
	}
	if path, differs := difference(want, got); n >= 0 && (err != nil || n != used || differs) {
		c.differs("reading %.300x, at %s\ninterpreter: %d %v %s\ncode:        %d %s", data, path, used, err, show(want), n, show(got))
	}
	return want, err == nil
}
