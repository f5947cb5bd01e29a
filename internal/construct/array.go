package construct

import (
	"errors"
	"math"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds arrays of every kind.

var (
	// ArraySize is the attribute that gives an array a count or a fixed number of rows.
	ArraySize         = attr.NewOfData("ArraySize", `it needs Type="array"`)
	arraySizeVariable = attr.NewOfData("ArraySizeVariable", `it needs Type="array"`)
	until             = attr.NewOfData("Until", `it needs Type="array"`)
	maxArraySize      = attr.NewOfData("MaxArraySize", `it needs Type="array"`)
)

func array() Construct {
	return Construct{Spellings: []string{"Array"}, Named: true, read: readArray, check: checkArray, lower: lowerArray, describe: describeArray}
}

func readArray(r attr.Reader, f *schema.Field) {
	IgnoreSize(r)
	rows := &schema.Rows{Count: r.Value(arraySizeVariable)}
	size, end := r.Value(ArraySize), r.Value(until)
	switch {
	case rows.Count != "" && size != "" || end != "" && rows.Count+size != "":
		r.Refuse("bad-field", "an array takes only one of ArraySize, ArraySizeVariable and Until")
	case size != "" && isNumeral(size):
		n, _ := r.Integer(ArraySize, 0, schema.MaxSize)
		rows.Kind, rows.Fixed = schema.FixedCount, int(n)
	case size != "":
		rows.Kind, rows.Count = schema.PlainCount, size
	case strings.EqualFold(end, "end"):
		rows.Kind = schema.UntilEnd
	case end != "":
		sentinel, ok := number.ParseInteger(r.Numeral(until))
		rows.Kind, rows.Sentinel = schema.UntilValue, sentinel
		if !ok {
			r.Refuse("bad-number", `Until=%v is neither a number nor "end"`, report.Quoted(end))
		}
	case rows.Count == "":
		r.Warn("missing-size-variable", "the array never has rows: it needs an ArraySize, ArraySizeVariable or Until")
	}
	most := uint64(schema.MaxSize)
	if rows.Kind == schema.ClassicCount {
		most = math.MaxUint8 // The emulator would cut a larger one.
	}
	n, _ := r.Integer(maxArraySize, 0, most)
	rows.Max, f.Rows = int(n), rows
	if rows.Max > 0 && rows.Fixed > rows.Max {
		r.Refuse("bad-field", "its ArraySize of %d is above its MaxArraySize of %d", rows.Fixed, rows.Max)
	}
}

func checkArray(f *schema.Field) error {
	if f.Rows.Kind != schema.UntilValue {
		return nil
	}
	if len(f.Fields) == 0 || !IsFixedInteger(&f.Fields[0]) {
		return errors.New("an array that ends at a value must start its row with one unconditional integer of whole bytes")
	}
	_, err := f.Fields[0].Format().Convert(f.Rows.Sentinel, number.Exact)
	return err
}

func lowerArray(s *Site) step.Step {
	rows := s.Def.Rows
	loop := &step.Loop{Array: s.Array, Row: s.Row, Max: rows.Max, AllOrNone: rows.Kind == schema.ClassicCount}
	switch rows.Kind {
	case schema.ClassicCount, schema.PlainCount, schema.FixedCount:
		loop.Count = s.Count
	case schema.UntilValue:
		format := s.Def.Fields[0].Format()
		loop.Sentinel = &step.Sentinel{Bytes: make([]byte, format.Width), Value: rows.Sentinel}
		format.Store(loop.Sentinel.Bytes, rows.Sentinel)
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
	d.add(rows.Max > 0, "at most %d", rows.Max)
}

func isNumeral(text string) bool {
	_, isInteger := number.ParseInteger(text)
	return isInteger || number.IsDecimal(text)
}
