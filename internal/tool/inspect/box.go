package inspect

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// box is a value as the user types it: as Fields shows it, but text has no quotes, raw
// bytes are hex, and a number that has names is given by those alone.
type box struct {
	Text string `json:"text"`
	// Escapes is nil unless the value is text. It says whether a backslash starts an escape,
	// as in \n. It starts as true only for text that cannot be shown otherwise.
	Escapes *bool `json:"escapes,omitempty"`
}

func boxOf(r *workbench.Report, s *workbench.Span) *box {
	if text, isText := r.Text(s.Span); isText {
		escapes := textfile.Escape(text) != text
		if escapes {
			text = textfile.Escape(strings.ReplaceAll(text, `\`, `\\`))
		}
		return &box{text, &escapes}
	}
	switch {
	case workbench.IsRaw(s.Type):
		data, _ := r.Values.GetBytes(s.Handle, s.Rows...) // It cannot fail on what was read.
		return &box{Text: fmt.Sprintf("% x", data)}
	case s.Names != nil && (s.Elements != nil || len(s.Names) == 1):
		items := slices.Clone(s.Elements)
		if items == nil {
			items = []string{s.Value}
		}
		for i, names := range s.Names {
			if plainNames.MatchString(names) && !json.Valid([]byte(names)) {
				items[i] = names
			}
		}
		return &box{Text: strings.Join(items, ", ")}
	case strings.Contains(s.Value, "NaN"): // Only its JSON has the bits of a NaN.
		return &box{Text: strings.NewReplacer("[", "", "]", "", `"`, "", ",", ", ").Replace(string(r.JSON(s.Span)))}
	}
	return &box{Text: s.Value}
}

// plainNames matches names that cannot be taken for a number or a list.
var plainNames = regexp.MustCompile(`^[\pL_][\pL\d_|.-]*$`)

// repeated matches a run of one value, such as 0 × 40. An x needs spaces, because of 0x40.
var repeated = regexp.MustCompile(`^(.+?)(?:\s*[×*]\s*|\s+x\s+)(\d{1,9})$`)

// json returns the JSON of what was typed for a field.
func (b *box) json(r *workbench.Report, s *workbench.Span) ([]byte, error) {
	if _, isText := r.Text(s.Span); isText {
		return b.textJSON(s.Field)
	}
	text := strings.TrimSpace(b.Text)
	switch {
	case workbench.IsRaw(s.Type):
		return jsontree.AppendString(nil, strings.Trim(text, `"`)), nil
	case strings.Contains(text, "{"): // Equipment may be pasted as JSON.
		return []byte(text), nil
	}
	var items []string
	for item := range strings.SplitSeq(strings.Trim(text, "[], "), ",") {
		item, n := strings.TrimSpace(item), 1
		if m := repeated.FindStringSubmatch(item); m != nil {
			item = m[1]
			n, _ = strconv.Atoi(m[2]) // It has at most nine digits.
		}
		if len(items)+n > s.Field.Elements {
			return nil, fmt.Errorf("want %s, found more", workbench.Count(s.Field.Elements, "value"))
		}
		items = append(items, slices.Repeat([]string{elementJSON(s.Type, item)}, n)...)
	}
	if len(items) < s.Field.Elements {
		return nil, fmt.Errorf("want %s with commas between them, found %d", workbench.Count(s.Field.Elements, "value"), len(items))
	}
	return []byte("[" + strings.Join(items, ",") + "]"), nil
}

var (
	infinities = map[string]string{"Inf": "Infinity", "+Inf": "Infinity", "-Inf": "-Infinity"}
	// decimal matches a number that JSON may refuse, such as +1, 007, .5 or 5.
	decimal = regexp.MustCompile(`^(?:\+|(-))?0*(\d*)(?:\.(\d*))?$`)
)

// elementJSON returns the JSON of one number, colour or piece of equipment. What it does
// not know becomes a string, for which the packet has the right error.
func elementJSON(t types.DataType, text string) string {
	words, m := strings.Fields(text), decimal.FindStringSubmatch(text)
	switch {
	case t == types.DataStructEquipment && len(words) == 3:
		return fmt.Sprintf(`{"model":%s,"color":%s,"highlight":%s}`,
			elementJSON(types.DataStructInt16, words[0]), elementJSON(types.DataStructColor, words[1]), elementJSON(types.DataStructColor, words[2]))
	case t == types.DataStructColor:
		text = strings.Trim(text, `"`)
	case json.Valid([]byte(text)):
		return text
	case m != nil && strings.ContainsAny(text, "0123456789"):
		return m[1] + cmp.Or(m[2], "0") + strings.TrimSuffix("."+m[3], ".")
	case infinities[text] != "":
		text = infinities[text]
	}
	return string(jsontree.AppendString(nil, text))
}

func (b *box) textJSON(f *describe.Field) ([]byte, error) {
	text, err := b.unescape()
	switch {
	case err != nil:
		return nil, err
	case f.Type == types.DataStructChar && len(text) > f.Elements:
		return nil, fmt.Errorf("want at most %s, found %d", workbench.Count(f.Elements, "byte"), len(text))
	case f.Type == types.DataStructChar: // Given as numbers, chars can hold a NUL, and none of the old text stays.
		numbers := make([]int, f.Elements)
		for i, c := range text {
			numbers[i] = int(c)
		}
		return json.Marshal(numbers)
	case !utf8.Valid(text):
		return json.Marshal(map[string]string{"hex": hex.EncodeToString(text)})
	}
	return jsontree.AppendString(nil, string(text)), nil
}

func (b *box) unescape() (text []byte, err error) {
	for rest := b.Text; rest != ""; {
		if rest[0] != '\\' || b.Escapes == nil || !*b.Escapes {
			text, rest = append(text, rest[0]), rest[1:]
			continue
		}
		r, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case err != nil:
			return nil, errors.New(`want an escape such as \n, \xff or \\ after the backslash`)
		case isRune:
			text = utf8.AppendRune(text, r)
		default:
			text = append(text, byte(r))
		}
		rest = tail
	}
	return text, nil
}
