package loader

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/parser"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// tag holds the attributes of the start tag being handled. Reading one marks it as
// used, so whatever no rule asked for is known to have no effect.
type tag struct {
	kind    element
	line    int
	values  [attrCount]string // without their outer spaces
	present attrSet
	padded  attrSet
	used    attrSet
}

func (t *tag) has(a attr) bool { return t.present&(1<<a) != 0 }

// peek returns a value, or "".
func (t *tag) peek(a attr) string {
	if !t.has(a) {
		return ""
	}
	return t.values[a]
}

// text is peek for a value that takes effect.
func (t *tag) text(a attr) string {
	t.used |= 1 << a
	return t.peek(a)
}

// label names the element in a message.
func (t *tag) label() label {
	if t.kind == eData {
		return label{eData, t.peek(aElementName)}
	}
	return label{t.kind, t.peek(aName)}
}

// label is an element with its name, if it has one.
type label struct {
	kind element
	name string
}

func (l label) String() string {
	switch {
	case l.name == "":
		return "<" + l.kind.String() + ">"
	case l.kind == eData:
		return "field " + quoted(l.name).String()
	}
	return strings.ToLower(l.kind.String()) + " " + quoted(l.name).String()
}

func (l *loader) readTag(kind element, e *parser.Element) {
	t := &l.tag
	t.kind, t.line, t.present, t.padded, t.used = kind, e.Line, 0, 0, 0
	for _, given := range e.Attrs {
		a, ok := elements[kind].attrs.find(given.Name)
		switch {
		case !ok:
			l.unknownAttribute(given.Name)
		case t.has(a):
			if !l.list.Full(schema.Warning) {
				l.warn(t.line, "duplicate-attribute", "%v is given twice; the first value, %v, counts", a, quoted(t.values[a]))
			}
		case len(given.Value) > maxValue:
			l.halt(t.line, "the value of %v is longer than the limit of %d bytes", a, maxValue)
		default:
			if given.Name != attrNames[a] {
				l.note(t.line, "attribute-case", "%s is usually written %v", given.Name, a)
			}
			if t.values[a] = strings.TrimSpace(given.Value); len(t.values[a]) != len(given.Value) {
				t.padded |= 1 << a
			}
			t.present |= 1 << a
		}
	}
}

func (l *loader) unknownAttribute(name string) {
	t := &l.tag
	switch prefix, _, _ := strings.Cut(name, ":"); {
	case len(l.open) == 1 && (prefix == "xmlns" || prefix == "xsi"):
	case slices.ContainsFunc(annotations, func(known string) bool { return sameWord(known, name) }):
		if !l.list.Full(schema.Note) {
			l.note(t.line, "unknown-attribute", "%s is an annotation, and has no effect", name)
		}
	case !l.list.Full(schema.Warning):
		hint := l.list.Hint(name, elements[t.kind].attrs.names)
		if t.kind == eData && strings.EqualFold(name, "Name") {
			hint = `; did you mean "ElementName"?`
		}
		l.warn(t.line, "unknown-attribute", "unknown attribute %v of <%v> is ignored%s", quoted(name), t.kind, hint)
	}
}

func (l *loader) warnUnused() {
	for a := range (l.tag.present &^ l.tag.used).all {
		l.ignore(a, uses[a])
	}
}

// uses says where an attribute that was not asked for does have an effect.
var uses = [attrCount]string{
	aType:              "an Include has no type of its own",
	aSize:              "an array, an item and an Include stand once",
	aArraySizeVariable: `it needs Type="array"`,
	aArraySize:         `it needs Type="array"`,
	aMaxArraySize:      `it needs Type="array"`,
	aUntil:             `it needs Type="array"`,
	aDefaultByteValue:  "it needs an unsigned integer with a Size above 1 and no Default",
	aOversizedValue:    "it needs int16, sint16 or int32",
	aOversizedByte:     "it needs int16, sint16 or int32",
	aType2:             "it needs a number",
	aDefault:           "it needs a number",
	aValue:             "it needs a number",
	aPrefix:            "it needs text, bytes, group or zlib",
	aCounts:            "it needs text with a Prefix",
	aTerminated:        `it needs Type="text"`,
	aEncoding:          `it needs Type="text"`,
	aBits:              "it needs an integer or a bool",
	aLength:            "it needs text, bytes or pad",
	aByteOrder:         "the fields of another struct keep their own order, and padding has none",
	aDispatch:          "it needs an Opcode",
}

func (l *loader) ignore(a attr, why string) {
	if !l.list.Full(schema.Warning) {
		l.warn(l.tag.line, "ignored-attribute", "%v: %v has no effect: %s", l.tag.label(), a, why)
	}
}

// refuse reports an error in the element being handled.
func (l *loader) refuse(kind, format string, args ...any) {
	l.fail(l.tag.line, kind, "%v: %s", l.tag.label(), fmt.Sprintf(format, args...))
}

// refuseFor reports an error from package schema.
func (l *loader) refuseFor(line int, what label, kind string, err error) {
	if errors.Is(err, buffer.ErrLimit) {
		l.exceed(line, "%v: %v", what, err)
	} else {
		l.fail(line, kind, "%v: %v", what, err)
	}
}

// require reports whether an attribute has a value, and refuses the element if not.
func (l *loader) require(a attr) bool {
	ok := l.tag.peek(a) != ""
	if !ok {
		l.fail(l.tag.line, "missing-attribute", "%v has no %v", l.tag.label(), a)
	}
	return ok
}

// numeral is text for a value that holds a number.
func (l *loader) numeral(a attr) string {
	text := l.tag.text(a)
	if text != "" && l.tag.padded&(1<<a) != 0 {
		l.note(l.tag.line, "padded-number", "%v has spaces around its number %v", a, quoted(text))
	}
	return text
}

// integer reads a whole number from least to most. It gives false if the attribute
// is absent or refused.
func (l *loader) integer(a attr, least, most uint64) (uint64, bool) {
	if !l.tag.has(a) {
		return 0, false
	}
	text := l.numeral(a)
	v, ok := number.ParseInteger(text)
	switch {
	case !ok && !isDecimal(text):
		l.refuse("bad-number", "%v=%v is not a decimal or 0x number", a, quoted(text))
	case v.Kind == number.Signed || ok && v.Bits < least:
		l.refuse("bad-number", "%v=%v is out of range: want %d to %d", a, quoted(text), least, most)
	case ok && v.Bits <= most:
		return v.Bits, true
	case a == aSize || a == aArraySize || a == aLength:
		l.exceed(l.tag.line, "%v: %v=%v is over the limit of %d", l.tag.label(), a, quoted(text), most)
	default:
		l.refuse("bad-number", "%v=%v is out of range: the limit is %d", a, quoted(text), most)
	}
	return 0, false
}

func isDecimal(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// octet reads a number of 8 bits.
func (l *loader) octet(a attr) (byte, bool) {
	n, ok := l.integer(a, 0, math.MaxUint8)
	return byte(n), ok
}

// oneOf reads one of a few words, in any letter case and with or without its dash.
// It gives fallback if the attribute is absent or refused.
func oneOf[T any](l *loader, a attr, choices words[T], fallback T) T {
	if !l.tag.has(a) {
		return fallback
	}
	text := l.tag.text(a)
	for _, w := range choices {
		if strings.EqualFold(strings.ReplaceAll(w.name, "-", ""), strings.ReplaceAll(text, "-", "")) {
			return w.value
		}
	}
	l.refuse("bad-value", "%v=%v is none of %s%s", a, quoted(text),
		strings.Join(slices.Collect(choices.names()), ", "), l.list.Hint(text, choices.names()))
	return fallback
}

// version reads ClientVersion, which is 0 if absent.
func (l *loader) version() (types.Version, bool) {
	if !l.tag.has(aClientVersion) {
		return 0, true
	}
	text := l.numeral(aClientVersion)
	given, err := types.ParseVersion(text)
	if err != nil || given == types.Latest {
		l.refuse("bad-number", "ClientVersion=%v is not a number of up to 32 bits, or dotted parts such as 7.0.15.1", quoted(text))
		return 0, false
	}
	v := l.draft.Options.Wrap(given)
	if v != given {
		l.warn(l.tag.line, "version-wraps", "%v: ClientVersion %v is above 65535, so it becomes %v and captures older clients", l.tag.label(), given, v)
	}
	return v, true
}
