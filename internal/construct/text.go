package construct

import (
	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds text, and the emulator's three counted strings.

var (
	// Encoding is the attribute that names the encoding of text.
	Encoding = attr.NewOfData("Encoding", `it needs Type="text"`)
	// Counts is the attribute that says what a length counts.
	Counts     = attr.NewOfData("Counts", "it needs text with a Prefix")
	terminated = attr.NewOfData("Terminated", `it needs Type="text"`)
)

func countedString(spelling string) Construct {
	read := func(r attr.Reader, f *schema.Field) {
		readSize(r, f)
		f.Text = schema.StringForm(f.Type, f.Order)
	}
	return Construct{Spellings: []string{spelling}, Storage: layout.InTexts, Named: true, read: read, checkSpan: checkText, lower: lowerText}
}

func text() Construct {
	return Construct{Storage: layout.InTexts, Named: true, read: readText, checkSpan: checkText, lower: lowerText, describe: describeText}
}

// Endings lists the values of Terminated.
var Endings = attr.Words[Ending]{{Name: "true", Value: WithNUL}, {Name: "false", Value: WithoutNUL}, {Name: "optional", Value: OptionalNUL}}

// Ending says whether a NUL follows text.
type Ending uint8

// The endings. An optional NUL is read but not written.
const (
	WithoutNUL Ending = iota
	WithNUL
	OptionalNUL
)

func readText(r attr.Reader, f *schema.Field) {
	readSize(r, f)
	readExtent(r, f)
	ending := attr.OneOf(r, terminated, Endings, WithoutNUL)
	f.Text.Terminated, f.EndsAtNUL = ending == WithNUL, ending == OptionalNUL
	f.Text.Encoding, f.Charset = r.Encoding(Encoding)
	if r.Has(Prefix) {
		f.Text.CountsUnits = attr.OneOf(r, Counts, attr.CountUnits, false)
	}
	if f.Size > 1 && !r.Has(Length) && !r.Has(Prefix) && !r.Has(terminated) && !r.Has(codec) {
		r.Refuse("bad-field", `Size repeats a field; for text of a fixed width write Length="%d"`, f.Size)
	}
}

func checkText(f *schema.Field, s string) error {
	if f.Charset == nil && !f.EndsAtNUL && f.LengthFrom == "" {
		return f.Text.Check(s)
	}
	_, err := ruleOfText(f, false).Append(nil, s)
	return err
}

func ruleOfText(f *schema.Field, decoding bool) step.SpanRule {
	form := f.Text
	var rule step.SpanRule = textRule{form}
	// Text in a length that a field gives is framed as text of a fixed length is.
	mayHaveNUL := f.EndsAtNUL || f.LengthFrom != ""
	if mayHaveNUL && !form.Terminated {
		rule = endsAtNUL{textRule{form}}
	}
	if decoding && (f.Tolerant || f.LengthFrom != "") {
		rule = cutText{rule, form, mayHaveNUL || form.Terminated || form.Length > 0}
	}
	if f.Charset != nil {
		rule = charsetRule{rule, f.Charset}
	}
	return rule
}

func lowerText(s *Site) step.Step {
	span := &step.Span{Value: s.Value, Rule: ruleOfText(s.Def, s.Decoding), Encoding: s.Def.Text.Encoding}
	span.Charset, _ = span.Rule.(step.Charset)
	if count, ok := s.Def.RawCount(); ok {
		span.Count = count
	}
	if form := s.Def.Text; form.Encoding.Unit() == 1 && !form.Terminated && s.Def.Charset == nil {
		span.Room = int(form.Length)
	}
	return s.wrap(span)
}

type textRule struct{ buffer.Text }

func (t textRule) Size() step.Size {
	switch {
	case t.Length > 0:
		return step.Exactly(t.MinSize())
	case t.MinSize() == 0:
		return step.ToEnd()
	}
	return step.AtLeast(t.MinSize())
}

// Resume implements [step.Scanner].
func (t textRule) Resume(scanned int) int {
	if t.Length > 0 || t.Prefix > 0 {
		return 0
	}
	return scanned - scanned%t.Encoding.Unit()
}

func describeText(f *schema.Field, d *details) {
	if f.Charset != nil {
		d.add(true, "%s", f.Charset.Name)
	} else {
		d.add(true, "%v", f.Text.Encoding)
	}
	describeExtent(f, d)
	d.add(f.EndsAtNUL, "may be terminated")
}

// describeExtent says what ends text, bytes or padding.
func describeExtent(f *schema.Field, d *details) {
	form := f.Text
	describeLength(f, d)
	d.add(form.Prefix > 0, "%s prefix", prefixName(f))
	d.add(form.CountsUnits, "counts units")
	d.add(form.Terminated, "terminated")
	d.add(Alone(f).Size().TakesAll, "to the end")
}
