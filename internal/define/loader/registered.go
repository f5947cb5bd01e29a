package loader

import (
	"maps"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// This file reads the attributes that name something outside their struct.

// Enum implements [attr.Reader].
func (l *loader) Enum(a attr.Attr) *describe.Enum {
	if !l.tag.has(a) {
		return nil
	}
	name := l.tag.text(a)
	e := l.draft.Enums[name]
	if e == nil {
		l.Warn("dangling-enum", "%v=%v has no effect: no Enum or Flags of that name is loaded before it%s", a, quoted(name), l.list.Hint(name, maps.Keys(l.draft.Enums)))
	}
	return e
}

// Codec implements [attr.Reader].
func (l *loader) Codec(a attr.Attr) *schema.Codec {
	name := l.tag.text(a)
	if name == "" {
		return nil
	}
	if c := l.draft.Options.Codecs[name]; c != nil {
		return c
	}
	c := &schema.Codec{Name: name, Bytes: l.codecs[name]}
	if c.Bytes == nil {
		l.Warn("missing-codec", "the codec %v is not registered, so the field can be neither written nor read; builder.WithBytesCodec and builder.WithIntegerCodec register one%s",
			quoted(name), l.list.Hint(name, maps.Keys(l.draft.Options.Codecs)))
	}
	return c
}

// Encoding implements [attr.Reader].
func (l *loader) Encoding(a attr.Attr) (buffer.Encoding, *schema.Charset) {
	return l.encoding(a, l.current.encoding, l.current.charset)
}

// encoding reads an encoding, or gives a default.
func (l *loader) encoding(a attr.Attr, e buffer.Encoding, charset *schema.Charset) (buffer.Encoding, *schema.Charset) {
	if !l.tag.has(a) {
		return e, charset
	}
	name := l.tag.text(a)
	if e, ok := attr.Encodings.FindLoosely(name); ok {
		return e, nil
	}
	if registered := l.draft.Options.Charsets[catalog.CharsetKey(name)]; registered != nil {
		return buffer.Raw, registered
	}
	known := attr.Encodings.Names()
	l.Refuse("bad-value", "%v=%v is none of %s, and builder.WithEncoding has not registered it%s", a, quoted(name), strings.Join(known, ", "), l.list.Hint(name, slices.Values(known)))
	return e, charset
}
