package jsonvalue

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Mismatch says that a node is not what was wanted.
func Mismatch(n *jsontree.Node, want string) error {
	found := n.Kind.String()
	if n.Kind == jsontree.String {
		found = strconv.Quote(textfile.Clip(n.Text))
	}
	return fmt.Errorf("%w: want %s, found %s", step.ErrType, want, found)
}

// Items returns the values for something with size parts: a list of at most that
// many, or the node itself if there is one part.
func Items(n *jsontree.Node, size int) ([]jsontree.Node, error) {
	switch {
	case size == 1 && n.Kind != jsontree.List:
		return []jsontree.Node{*n}, nil
	case n.Kind != jsontree.List:
		return nil, Mismatch(n, fmt.Sprintf("a list of up to %d", size))
	case len(n.Items) > size:
		return nil, fmt.Errorf("%w: the list has %d values, and the field %d", step.ErrIndex, len(n.Items), size)
	}
	return n.Items, nil
}

// Store stores a value in a field that is not an array.
func Store(in *value.Instance, f *layout.Field, rows []int, n *jsontree.Node) error {
	switch {
	case f.Storage == layout.InSlots:
		b, err := parseHex(n)
		if err != nil {
			return err
		}
		return in.SetBytes(f, rows, b)
	case f.Storage == layout.InTexts, f.Type == types.DataStructChar && n.Kind == jsontree.String:
		s, err := parseText(n)
		if err != nil {
			return err
		}
		return in.SetString(f, rows, 0, s)
	}
	items, err := Items(n, f.Elements)
	for i := 0; err == nil && i < len(items); i++ {
		err = storeElement(in, f, rows, i, &items[i])
	}
	// The defaults after a short list count as given, as they would if read from the wire.
	for i := len(items); err == nil && i < f.Elements && f.Type.IsNumber() && f.MarkTested; i++ {
		v, _ := in.Number(f, rows, i)
		err = in.SetNumber(f, rows, i, v)
	}
	return err
}

func storeElement(in *value.Instance, f *layout.Field, rows []int, i int, n *jsontree.Node) error {
	switch f.Type {
	case types.DataStructColor:
		c, err := parseColor(n)
		if err != nil {
			return err
		}
		return in.SetColor(f, rows, i, c, true)
	case types.DataStructEquipment:
		e, err := parseEquipment(n)
		if err != nil {
			return err
		}
		return in.SetEquipment(f, rows, i, e)
	default:
	}
	format := f.FormatAs(in.TypeOf(f, rows))
	v, err := parseNumber(n, format)
	if _, isInteger := number.ParseInteger(n.Text); f.Def.Enum != nil && n.Kind == jsontree.String && !isInteger {
		v, err = schema.ParseNames(f.Def.Enum, n.Text)
		if err == nil {
			v, err = format.Convert(v, number.Exact)
		}
	}
	if err != nil {
		return err
	}
	return in.SetNumber(f, rows, i, v)
}

func parseNumber(n *jsontree.Node, format number.Format) (number.Value, error) {
	if format.IsFloat() {
		return parseFloat(n, format)
	}
	v, ok := number.ParseInteger(n.Text)
	switch {
	case n.Kind == jsontree.Bool:
		v = number.Truth(n.Text == "true")
	case n.Kind == jsontree.String && ok && (format.Width >= 8 || strings.ContainsAny(n.Text, "xX")):
		// JSON has no hex, and many tools hold no 64-bit numbers.
	case n.Kind != jsontree.Number:
		return v, Mismatch(n, "an integer")
	case !ok:
		v, ok = wholeNumber(n.Text)
		if !ok {
			return v, fmt.Errorf("%w: %s is not an integer that fits %v", buffer.ErrRange, textfile.Clip(n.Text), format)
		}
	}
	return format.Convert(v, number.Exact)
}

// wholeNumber reads such forms as 5.0 and 1e3. From 2^53 up they are refused, because
// whatever wrote them that way has probably rounded.
func wholeNumber(text string) (number.Value, bool) {
	x, err := strconv.ParseFloat(text, 64)
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); err != nil || math.Abs(x) >= 1<<53 || len(text) > 64 || len(exponent) > 4 {
		return number.Value{}, false
	}
	exact, ok := new(big.Rat).SetString(text)
	return number.Int(int64(x)), ok && exact.IsInt()
}

func parseFloat(n *jsontree.Node, format number.Format) (number.Value, error) {
	var v number.Value
	digits, isNaN := strings.CutPrefix(n.Text, "NaN:")
	switch {
	case n.Kind == jsontree.Number:
		x, err := strconv.ParseFloat(n.Text, int(format.Bits))
		if err != nil {
			return v, fmt.Errorf("%w: %s does not fit %v", buffer.ErrRange, textfile.Clip(n.Text), format)
		}
		return number.Double(x), nil
	case n.Text == "Infinity" || n.Text == "-Infinity":
		x, _ := strconv.ParseFloat(n.Text, 64)
		return number.Double(x), nil
	case n.Text == "NaN":
		return number.Value{Bits: plainNaN64, Kind: number.Float64}, nil
	case isNaN:
		bits, err := strconv.ParseUint(digits, 0, int(format.Bits))
		v = format.Value(bits)
		if err == nil && math.IsNaN(v.Float()) {
			return v, nil
		}
	}
	return v, Mismatch(n, `a number, "NaN", "Infinity" or "-Infinity"`)
}

func parseHex(n *jsontree.Node) ([]byte, error) {
	b, err := hex.DecodeString(strings.Join(strings.Fields(n.Text), ""))
	if err != nil || n.Kind != jsontree.String {
		return nil, Mismatch(n, "a string of hex digits, two for each byte")
	}
	return b, nil
}

func parseText(n *jsontree.Node) (string, error) {
	if n.Kind == jsontree.Object && len(n.Items) == 1 && n.Items[0].Key == "hex" {
		b, err := parseHex(&n.Items[0])
		return string(b), err
	}
	if n.Kind != jsontree.String {
		return "", Mismatch(n, `a string or {"hex":"..."}`)
	}
	return n.Text, nil
}

func parseColor(n *jsontree.Node) (types.Color, error) {
	b, err := hex.DecodeString(strings.TrimPrefix(n.Text, "#"))
	if err != nil || len(b) != 3 || n.Kind != jsontree.String {
		return types.Color{}, Mismatch(n, `a colour such as "#ff8000"`)
	}
	return types.Color{Red: b[0], Green: b[1], Blue: b[2]}, nil
}

func parseEquipment(n *jsontree.Node) (e types.Equipment, err error) {
	const want = `an object with "model", "color" and "highlight", each at most once`
	if n.Kind != jsontree.Object {
		return e, Mismatch(n, want)
	}
	seen := map[string]bool{}
	for i := 0; err == nil && i < len(n.Items); i++ {
		switch item := &n.Items[i]; {
		case item.Key == "model" && !seen[item.Key]:
			var v number.Value
			v, err = parseNumber(item, number.FormatOf(types.DataStructInt16, 0))
			e.Model = uint16(v.Bits)
		case item.Key == "color" && !seen[item.Key]:
			e.Color, err = parseColor(item)
		case item.Key == "highlight" && !seen[item.Key]:
			e.Highlight, err = parseColor(item)
		default:
			err = fmt.Errorf("%w: want %s, found %q", step.ErrType, want, item.Key)
		}
		seen[n.Items[i].Key] = true
	}
	return e, err
}
