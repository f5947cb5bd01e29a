package search

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// word is text to look for, in any letter case. It may also spell a number.
type word struct {
	lower string
	// magnitude and negative give the value of an integer, if isInteger.
	magnitude           uint64
	negative, isInteger bool
	// float is the value of any number, if isNumber.
	float    float64
	isNumber bool
	// opcode holds the numbers of a word such as 0x73 or 0xBF/0x08.
	opcode []uint64
	// fields holds, for each layout, the fields that could hold the word.
	fields map[*layout][]*field
}

func newWord(text string) *word {
	w := &word{lower: strings.ToLower(text), fields: map[*layout][]*field{}}
	digits, negative := strings.CutPrefix(w.lower, "-")
	w.magnitude, w.isInteger = parseNatural(digits)
	w.negative = negative && w.magnitude > 0
	x, err := strconv.ParseFloat(text, 64)
	w.float, w.isNumber = x, err == nil
	for part := range strings.SplitSeq(w.lower, "/") {
		n, ok := parseNatural(part)
		if !ok {
			w.opcode = nil
			break
		}
		w.opcode = append(w.opcode, n)
	}
	return w
}

// parseNatural reads a decimal or 0x number. Leading zeros do not make it octal.
func parseNatural(text string) (uint64, bool) {
	digits, isHex := strings.CutPrefix(text, "0x")
	base := 10
	if isHex {
		base = 16
	}
	n, err := strconv.ParseUint(digits, base, 64)
	return n, err == nil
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
		opcode := h.Opcode
		if r.Values.Layout().Opcodes != nil {
			opcode, _ = r.Values.GetUint32ByName(workbench.OpcodeField) // The layout has the field.
		}
		return uint64(opcode) == w.opcode[0] && (len(w.opcode) == 1 || len(w.opcode) == 2 && h.HasSubcommand && h.Subcommand == w.opcode[1])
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
	return f.anyValue(r, w.candidates, w.isValue) || w.isUnread(r)
}

func (w *word) candidates(l *layout) []*field {
	fields, ok := w.fields[l]
	if !ok {
		fields = slices.DeleteFunc(slices.Clone(l.all), func(f *field) bool { return !f.isText && !w.isNameIn(f.Enum) && !w.fits(f.Type) && !w.fits(f.Type2) })
		w.fields[l] = fields
	}
	return fields
}

func (w *word) isName(name string) bool { return strings.EqualFold(name, w.lower) }

// isNameIn reports whether an enumeration, which may be nil, has the word as a name.
func (w *word) isNameIn(e *describe.Enum) bool {
	return e != nil && slices.ContainsFunc(e.Values, func(v describe.EnumValue) bool { return w.isName(v.Name) })
}

// fits reports whether a type that is not text could hold the word.
func (w *word) fits(t types.DataType) bool {
	switch {
	case t == types.DataStructColor || t == types.DataStructEquipment:
		return strings.HasPrefix(w.lower, "#") || t == types.DataStructEquipment && w.isInteger
	case t.IsFloat():
		return w.isNumber
	}
	return t.IsNumber() && w.isInteger && bits.Len64(w.magnitude) <= t.Bits()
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
	case v.Enum != nil && !w.isInteger:
		return slices.ContainsFunc(v.names(), w.isName)
	case v.Type == types.DataStructColor:
		c, _ := v.values.GetColor(v.handle, v.index...)
		return w.isColor(c)
	case v.Type == types.DataStructEquipment:
		e, _ := v.values.GetEquipment(v.handle, v.index...)
		return w.isColor(e.Color) || w.isColor(e.Highlight) || w.lower == strconv.Itoa(int(e.Model))
	case w.isNumber && (v.Type.IsFloat() || v.Type2.IsFloat()):
		x, err := v.values.GetFloat64(v.handle, v.index...)
		return err == nil && (x == w.float || x == float64(float32(w.float)) && !w.isInteger)
	case w.negative:
		n, err := v.values.GetInt(v.handle, v.index...)
		return err == nil && n < 0 && uint64(-n) == w.magnitude
	}
	if n, err := v.values.GetInt(v.handle, v.index...); err == nil {
		return n >= 0 && uint64(n) == w.magnitude
	}
	n, err := v.values.GetUint(v.handle, v.index...)
	return err == nil && n == w.magnitude
}

func (w *word) isColor(c types.Color) bool {
	return strings.HasPrefix(w.lower, "#") && w.lower == fmt.Sprintf("#%02x%02x%02x", c.Red, c.Green, c.Blue)
}
