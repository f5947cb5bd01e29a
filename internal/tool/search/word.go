package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// word is text to look for, in any letter case. It may also spell a number.
type word struct {
	lower string
	// equals is nil unless the word is an integer.
	equals *comparer
	// fraction is the value of a word such as 1.5, if isFraction.
	fraction   float64
	isFraction bool
	// opcode holds the numbers of a word such as 0x73 or 0xBF/0x08.
	opcode []uint64
}

func newWord(text string) *word {
	w := &word{lower: strings.ToLower(text), equals: equalTo(text)}
	x, err := strconv.ParseFloat(text, 64)
	w.fraction, w.isFraction = x, err == nil && w.equals == nil && strings.Contains(text, ".")
	for part := range strings.SplitSeq(w.lower, "/") {
		digits, isHex := strings.CutPrefix(part, "0x")
		base := 10
		if isHex {
			base = 16
		}
		n, err := strconv.ParseUint(digits, base, 64)
		if err != nil {
			w.opcode = nil
			break
		}
		w.opcode = append(w.opcode, n)
	}
	return w
}

func (w *word) isIn(text string) bool {
	return strings.Contains(strings.ToLower(text), w.lower)
}

func (w *word) isStruct(r *workbench.Report) bool {
	return r.Definition != nil && w.isIn(r.Definition.Name) || slices.ContainsFunc(r.Parts, w.isStruct)
}

func (w *word) isOpcode(r *workbench.Report) bool {
	p, d := &r.Packet, r.Definition
	switch {
	case w.opcode == nil:
		return w.isIn(p.Opcode) || d == nil && w.isIn(p.Title) || d != nil && (w.isIn(d.OpcodeName) || w.isIn(d.OpcodeType))
	case d != nil && d.Framing.HasOpcode():
		h := d.Framing
		return uint64(h.Opcode) == w.opcode[0] && (len(w.opcode) == 1 || len(w.opcode) == 2 && h.HasSubcommand && h.Subcommand == w.opcode[1])
	}
	if p.HasOuterOpcode {
		outer, inner := uint64(p.OuterOpcode), uint64(p.InnerOpcode)
		return slices.Equal(w.opcode, []uint64{outer}) || p.Enveloped && (slices.Equal(w.opcode, []uint64{inner}) || slices.Equal(w.opcode, []uint64{outer, inner}))
	}
	n, err := strconv.ParseUint(p.Opcode, 0, 64)
	return err == nil && len(w.opcode) == 1 && n == w.opcode[0]
}

// hasValue reports whether a field holds a word. Bytes that no field has read count as text.
func (f *Filter) hasValue(r *workbench.Report, w *word) bool {
	fields := func(l *layout) []*field { return l.texts }
	if w.equals != nil || w.isFraction || strings.HasPrefix(w.lower, "#") {
		fields = func(l *layout) []*field { return l.all }
	}
	return f.anyValue(r, fields, w.isValue) || w.isUnread(r)
}

func (w *word) isUnread(r *workbench.Report) bool {
	for _, data := range [][]byte{r.Left(), r.Packet.BareData()} {
		if len(data) > 0 && w.isIn(string(data)) {
			return true
		}
	}
	return slices.ContainsFunc(r.Parts, w.isUnread)
}

func (w *word) isValue(v value) bool {
	switch {
	case v.isText:
		return w.isIn(v.text())
	case v.Type == types.DataStructColor:
		c, _ := v.values.GetColor(v.handle, v.index...)
		return w.isColor(c)
	case v.Type == types.DataStructEquipment:
		e, _ := v.values.GetEquipment(v.handle, v.index...)
		return w.isColor(e.Color) || w.isColor(e.Highlight) || w.lower == strconv.Itoa(int(e.Model))
	case w.isFraction:
		x, err := v.values.GetFloat64(v.handle, v.index...)
		return err == nil && (x == w.fraction || x == float64(float32(w.fraction)))
	}
	return w.equals != nil && w.equals.holds(v)
}

func (w *word) isColor(c types.Color) bool {
	return strings.HasPrefix(w.lower, "#") && w.lower == fmt.Sprintf("#%02x%02x%02x", c.Red, c.Green, c.Blue)
}
