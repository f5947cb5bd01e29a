package loader

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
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
	values  [attr.Most]string // without their outer spaces
	present attr.Set
	padded  attr.Set
	used    attr.Set
}

func (t *tag) has(a attr.Attr) bool { return t.present&(1<<a) != 0 }

// peek returns a value, or "".
func (t *tag) peek(a attr.Attr) string {
	if !t.has(a) {
		return ""
	}
	return t.values[a]
}

// text is peek for a value that takes effect.
func (t *tag) text(a attr.Attr) string {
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
	case l.name == "" || l.name == describe.ListElement:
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
		a, ok := kind.attributes().Find(given.Name)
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
			if given.Name != a.String() {
				l.note(t.line, "attribute-case", "%s is usually written %v", given.Name, a)
			}
			t.values[a] = strings.TrimSpace(given.Value)
			if len(t.values[a]) != len(given.Value) {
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
	case slices.ContainsFunc(annotations, func(known string) bool { return attr.SameWord(known, name) }):
		if !l.list.Full(schema.Note) {
			l.note(t.line, "unknown-attribute", "%s is an annotation, and has no effect", name)
		}
	case !l.list.Full(schema.Warning):
		l.warn(t.line, "unknown-attribute", "unknown attribute %v of <%v> is ignored%s", quoted(name), t.kind, l.attributeAdvice(t.kind, name))
	}
}

func (l *loader) warnUnused() {
	for a := range (l.tag.present &^ l.tag.used).All {
		l.Ignore(a, a.Use())
	}
}

// Ignore implements [attr.Reader].
func (l *loader) Ignore(a attr.Attr, why string) {
	l.Warn("ignored-attribute", "%v has no effect: %s", a, why)
}

// Refuse reports an error in the element being handled.
func (l *loader) Refuse(kind, format string, args ...any) {
	l.fail(l.tag.line, kind, "%v: %s", l.tag.label(), fmt.Sprintf(format, args...))
}

// refuseFor reports an error from package schema.
func (l *loader) refuseFor(line int, what label, kind string, err error) {
	if inner := (construct.LineError{}); errors.As(err, &inner) {
		line = inner.Line
	}
	if errors.Is(err, buffer.ErrLimit) {
		l.exceed(line, "%v: %v", what, err)
	} else {
		l.fail(line, kind, "%v: %v", what, err)
	}
}

// require reports whether an attribute has a value, and refuses the element if not.
func (l *loader) require(a attr.Attr) bool {
	ok := l.tag.peek(a) != ""
	if !ok {
		l.fail(l.tag.line, "missing-attribute", "%v has no %v", l.tag.label(), a)
	}
	return ok
}

// Numeral is Value for a value that holds a number.
func (l *loader) Numeral(a attr.Attr) string {
	text := l.tag.text(a)
	if text != "" && l.tag.padded&(1<<a) != 0 {
		l.note(l.tag.line, "padded-number", "%v has spaces around its number %v", a, quoted(text))
	}
	return text
}

// Integer reads a whole number from least to most. It gives false if the attribute
// is absent or refused.
func (l *loader) Integer(a attr.Attr, least, most uint64) (uint64, bool) {
	if !l.tag.has(a) {
		return 0, false
	}
	text := l.Numeral(a)
	v, ok := number.ParseInteger(text)
	switch {
	case !ok && !number.IsDecimal(text):
		l.Refuse("bad-number", "%v=%v is not a decimal or 0x number%s", a, quoted(text), numberAdvice(a, text))
	case v.Kind == number.Signed || ok && v.Bits < least:
		l.Refuse("bad-number", "%v=%v is out of range: want %d to %d", a, quoted(text), least, most)
	case ok && v.Bits <= most:
		return v.Bits, true
	case a == construct.Size || a == construct.ArraySize || a == aLength:
		l.exceed(l.tag.line, "%v: %v=%v is over the limit of %d", l.tag.label(), a, quoted(text), most)
	default:
		l.Refuse("bad-number", "%v=%v is out of range: the limit is %d", a, quoted(text), most)
	}
	return 0, false
}

// RefuseWord implements [attr.Reader].
func (l *loader) RefuseWord(a attr.Attr, known []string) {
	text := l.tag.text(a)
	l.Refuse("bad-value", "%v=%v is none of %s%s", a, quoted(text), strings.Join(known, ", "), l.wordAdvice(a, text, known))
}

// Type implements [attr.Reader].
func (l *loader) Type(a attr.Attr) types.DataType {
	name := l.tag.text(a)
	t, rest := findType(name)
	switch {
	case t == types.DataStructNone:
		l.Refuse("unknown-type", "unknown %v %v%s", a, quoted(name), l.typeAdvice(name))
	case rest != "" && !isUsualSpelling(name, t):
		l.Warn("ignored-type-suffix", "%v=%v is read as %v, and %v is ignored", a, quoted(name), t, quoted(rest))
	}
	return t
}

// Has implements [attr.Reader].
func (l *loader) Has(a attr.Attr) bool { return l.tag.has(a) }

// Value implements [attr.Reader].
func (l *loader) Value(a attr.Attr) string { return l.tag.text(a) }

// Warn implements [attr.Reader].
func (l *loader) Warn(kind, format string, args ...any) {
	if !l.list.Full(schema.Warning) {
		l.warn(l.tag.line, kind, "%v: %s", l.tag.label(), fmt.Sprintf(format, args...))
	}
}

// version reads ClientVersion, which is 0 if absent.
func (l *loader) version() (types.Version, bool) {
	if !l.tag.has(aClientVersion) {
		return 0, true
	}
	text := l.Numeral(aClientVersion)
	given, err := types.ParseVersion(text)
	if err != nil || given == types.Latest {
		l.Refuse("bad-number", "ClientVersion=%v is not a number of up to 32 bits, or dotted parts such as 7.0.15.1", quoted(text))
		return 0, false
	}
	v := l.draft.Options.Wrap(given)
	if v != given {
		l.warn(l.tag.line, "version-wraps", "%v: ClientVersion %v is above 65535, so it becomes %v and captures older clients", l.tag.label(), given, v)
	}
	return v, true
}
