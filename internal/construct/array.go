package construct

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds arrays of every kind.

var (
	// ArraySize is the attribute that gives an array a count or a fixed number of rows.
	ArraySize         = attr.NewOfData("ArraySize", `it needs Type="array"`)
	arraySizeVariable = attr.NewOfData("ArraySizeVariable", `it needs Type="array"`)
	until             = attr.NewOfData("Until", `it needs Type="array"`)
	// MaxArraySize is the attribute that bounds the rows of an array.
	MaxArraySize = attr.NewOfData("MaxArraySize", `it needs Type="array"`)
)

func array() Construct {
	return Construct{Spellings: []string{"Array"}, Named: true, read: readArray, check: checkArray, lower: lowerArray, describe: describeArray}
}

func readArray(r attr.Reader, f *schema.Field) {
	rows := &schema.Rows{Count: r.Value(arraySizeVariable)}
	size, end := r.Value(ArraySize), r.Value(until)
	if rows.Count+size+end != "" || r.Has(Prefix) {
		IgnoreSize(r)
	}
	switch {
	case rows.Count != "" && size != "" || end != "" && rows.Count+size != "":
		r.Refuse("bad-field", "an array takes only one of ArraySize, ArraySizeVariable and Until")
	case size != "" && isNumeral(size):
		n, _ := r.Integer(ArraySize, 0, schema.MaxSize)
		rows.Kind, rows.Fixed = schema.FixedCount, int(n)
	case size != "":
		rows = CountedBy(size)
	case end != "":
		var err error
		rows, err = Until(end)
		if err != nil {
			r.Refuse("bad-number", "%v", err)
		} else if rows.Kind == schema.UntilValue {
			r.Numeral(until)
		}
	case rows.Count == "" && r.Has(Prefix):
		rows.Kind = schema.PrefixCount
		readPrefix(r, f)
	case rows.Count == "":
		warnOfNoSize(r)
	}
	most := uint64(schema.MaxSize)
	if rows.Kind == schema.ClassicCount {
		most = math.MaxUint8 // The emulator would cut a larger one.
	}
	n, _ := r.Integer(MaxArraySize, 0, most)
	rows.Max, f.Rows = int(n), rows
	if rows.Max > 0 && rows.Fixed > rows.Max {
		r.Refuse("bad-field", "its ArraySize of %d is above its MaxArraySize of %d", rows.Fixed, rows.Max)
	}
}

// warnOfNoSize reports an array with nothing that gives it rows, and any attribute that was meant to.
func warnOfNoSize(r attr.Reader) {
	advice := "it needs an ArraySize, ArraySizeVariable, Prefix or Until"
	switch size, length := r.Value(Size), r.Value(Length); {
	case length != "":
		advice = fmt.Sprintf(`for a number of rows write ArraySize=%v in place of Length, and for a number of bytes write Until="end" inside a group with that Length`, report.Quoted(length))
	case size != "" && size != "1":
		advice = fmt.Sprintf("write ArraySize=%v in place of Size", report.Quoted(size))
	}
	r.Warn("missing-size-variable", "the array never has rows: %s", advice)
}

// CountedBy returns the extent of an array whose ArraySize names a field.
func CountedBy(size string) *schema.Rows {
	if mask, ok := strings.CutPrefix(size, "ones("); ok && len(mask) > 1 && strings.HasSuffix(mask, ")") {
		return &schema.Rows{Kind: schema.OnesCount, Count: strings.TrimSpace(strings.TrimSuffix(mask, ")"))}
	}
	return &schema.Rows{Kind: schema.PlainCount, Count: size}
}

// Until returns the extent of an array that ends as an Until attribute says.
func Until(end string) (*schema.Rows, error) {
	switch sentinel, isNumber := number.ParseInteger(end); {
	case isNumber:
		return &schema.Rows{Kind: schema.UntilValue, Sentinel: sentinel}, nil
	case strings.EqualFold(end, "last"):
		return &schema.Rows{Kind: schema.UntilLast}, nil
	case strings.EqualFold(end, "end"):
		return &schema.Rows{Kind: schema.UntilEnd}, nil
	}
	return &schema.Rows{Kind: schema.UntilValue}, fmt.Errorf(`its Until=%v is neither a number, nor "end" or "last"`, report.Quoted(end))
}

func checkArray(f *schema.Field) error {
	if err := cmp.Or(checkList(f), checkChain(f)); err != nil || f.Rows.Kind != schema.UntilValue {
		return err
	}
	first := leadingInteger(f.Fields)
	if first == nil {
		return errors.New("an array that ends at a value must start its row with one unconditional integer of whole bytes")
	}
	_, err := first.Format().Convert(f.Rows.Sentinel, number.Exact)
	return err
}

// leadingInteger returns the plain integer with which some fields always start on the wire, or nil.
// It may stand in an Include, a substruct or a group.
func leadingInteger(fields []schema.Field) *schema.Field {
	if len(fields) == 0 {
		return nil
	}
	first := &fields[0]
	if IsPlainInteger(first) {
		return first
	}
	isWrapper := first.Type == types.DataStructSubstruct || first.Type == types.DataStructGroup && !first.IsBlock()
	if isWrapper && IsCertain(first) && !first.ByClient {
		return leadingInteger(first.Content())
	}
	return nil
}

func checkList(f *schema.Field) error {
	for i := range f.Fields {
		switch element := &f.Fields[i]; {
		case element.Name != describe.ListElement:
		case len(f.Fields) > 1:
			return LineError{element.Line, errors.New("a Data in it has no ElementName, which only the single element of a list may lack")}
		case !IsCertain(element) || element.ByClient:
			return LineError{element.Line, errors.New("the element of a list is always there; give it an ElementName to make it depend on something")}
		case f.Rows.Kind == schema.ClassicCount:
			return errors.New("a list of plain values needs an ArraySize, Prefix or Until")
		}
	}
	return nil
}

func checkChain(f *schema.Field) error {
	links := 0
	for i := range f.Fields {
		if link := &f.Fields[i]; link.Announces == f.Name && IsCertain(link) && link.Lookahead == nil {
			links++
		}
	}
	if f.Rows.Kind == schema.UntilLast && links != 1 {
		return fmt.Errorf(`with Until="last", its row needs one unconditional bool with Announces=%q, which says that another row follows`, f.Name)
	}
	return nil
}

func lowerArray(s *Site) step.Step {
	rows := s.Def.Rows
	loop := &step.Loop{Array: s.Array, Row: s.Row, Max: rows.Max, AllOrNone: rows.Kind == schema.ClassicCount, Exact: rows.Kind == schema.OnesCount}
	switch rows.Kind {
	case schema.ClassicCount, schema.PlainCount, schema.FixedCount, schema.PrefixCount, schema.OnesCount:
		loop.Count = s.Count
	case schema.UntilValue:
		form := leadingInteger(s.Def.Fields).Integer()
		loop.Sentinel = &step.Sentinel{Form: form, Bytes: form.Append(nil, rows.Sentinel.Bits), Value: rows.Sentinel, Optional: s.Def.Tolerant && s.Decoding}
	case schema.UntilLast:
		loop.Chained = true
	case schema.UntilEnd:
	}
	return loop
}

func describeArray(f *schema.Field, d *details) {
	rows := f.Rows
	d.add(rows.Kind <= schema.PlainCount, "counted by %s", rows.Count)
	d.add(rows.Kind == schema.FixedCount, "always %d", rows.Fixed)
	d.add(rows.Kind == schema.UntilValue, "until %v", rows.Sentinel)
	d.add(rows.Kind == schema.UntilEnd, "to the end")
	d.add(rows.Kind == schema.UntilLast, "while another is announced")
	d.add(rows.Kind == schema.PrefixCount, "%s prefix", prefixName(f))
	d.add(rows.Kind == schema.OnesCount, "one for each set bit of %s", rows.Count)
	d.add(rows.Max > 0, "at most %d", rows.Max)
}

func isNumeral(text string) bool {
	_, isInteger := number.ParseInteger(text)
	return isInteger || number.IsDecimal(text)
}
