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
	Encoding   = attr.NewOfData("Encoding", `it needs Type="text"`)
	counts     = attr.NewOfData("Counts", "it needs text with a Prefix")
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

func readText(r attr.Reader, f *schema.Field) {
	readSize(r, f)
	f.Text = buffer.Text{
		Length:     readLength(r),
		Prefix:     readPrefix(r),
		Encoding:   attr.OneOf(r, Encoding, attr.Encodings, r.DefaultEncoding()),
		Terminated: attr.OneOf(r, terminated, attr.Truths, false),
	}
	if r.Has(prefix) {
		f.Text.CountsUnits = attr.OneOf(r, counts, attr.CountUnits, false)
	}
	if f.Size > 1 && !r.Has(Length) && !r.Has(prefix) && !r.Has(terminated) {
		r.Refuse("bad-field", `Size repeats a field; for text of a fixed width write Length="%d"`, f.Size)
	}
}

func checkText(f *schema.Field, s string) error { return f.Text.Check(s) }

func lowerText(s *Site) step.Step {
	span := &step.Span{Value: s.Value, Rule: textRule{s.Def.Text}, Encoding: s.Def.Text.Encoding}
	if count, ok := s.Def.RawCount(); ok {
		span.Count = count
	}
	if form := s.Def.Text; form.Encoding.Unit() == 1 && !form.Terminated {
		span.Room = int(form.Length)
	}
	return span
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
	d.add(true, "%v", f.Text.Encoding)
	describeExtent(f, d)
}

// describeExtent says what ends text, bytes or padding.
func describeExtent(f *schema.Field, d *details) {
	form := f.Text
	d.add(form.Length > 0, "length %d", form.Length)
	d.add(form.Prefix > 0, "u%d prefix", 8*form.Prefix)
	d.add(form.CountsUnits, "counts units")
	d.add(form.Terminated, "terminated")
	d.add(textRule{form}.Size().TakesAll, "to the end")
}
