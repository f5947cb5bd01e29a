package loader

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file gives the ends of messages that name the spelling which works.

// numberAdvice is for an attribute that takes only a number, and has something else.
func numberAdvice(a attr.Attr, text string) string {
	switch {
	case a == construct.Size && strings.Trim(text, "0123456789.") != "":
		return "; a field can give only the ArraySize of an array, or the Length of text or bytes, as in " + schema.CountForms
	case a == construct.MaxArraySize:
		return "; it is a fixed bound, and ArraySize takes the field that counts the rows"
	case a == aBits:
		return "; for a width that a field chooses, write a Switch"
	case a == aSubcommand:
		return `; it is the one number that a field holds, so write Subcommand="3" on that field`
	case a == aOpcode:
		return `; a Struct, but not a Frame, can have a list such as "1, 5-9"`
	}
	return ""
}

// wordAdvice is for a value that is none of the known words.
func (l *loader) wordAdvice(a attr.Attr, text string, known []string) string {
	t, _ := findType(text)
	namesField := func(f schema.Field) bool { return f.Name == text }
	nearby := l.fields[max(0, len(l.fields)-maxNames):]
	switch plain := attr.NameOf(attr.Integers, t); {
	case plain != "" && slices.Contains(known, plain):
		return fmt.Sprintf("; write %q", plain) // The nearest in spelling to int16 has a sign.
	case a == construct.Prefix && text != "" && slices.ContainsFunc(nearby, namesField):
		return "; a field that gives the count is named by Length, or by ArraySize"
	case a == construct.Presence && text != "" && slices.ContainsFunc(nearby, namesField):
		return fmt.Sprintf("; write If=%v, or give that field an Announces", quoted(text))
	}
	return l.list.Hint(text, slices.Values(known))
}

// typeAdvice is for a Type that is none.
func (l *loader) typeAdvice(name string) string {
	switch {
	case l.draft.Choose(name, types.Latest) != nil:
		return fmt.Sprintf("; a struct is named by Substruct=%v", quoted(name))
	case l.draft.Enums[name] != nil:
		return fmt.Sprintf("; write an integer Type, and Enum=%v", quoted(name))
	case attr.SameWord("Switch", name):
		return "; a choice is a <Switch> element"
	case attr.SameWord("int24", name):
		return `; did you mean "u24"?`
	}
	return l.list.Hint(name, slices.Values(typeNames.Names()))
}

// attributeAdvice is for an attribute that an element cannot have.
func (l *loader) attributeAdvice(kind element, name string) string {
	switch {
	case kind == eData && attr.SameWord("Name", name):
		return `; did you mean "ElementName"?`
	case kind == eData && attr.SameWord("Flags", name):
		return `; did you mean "Enum"?`
	case (kind == eCase || kind == eValue) && attr.SameWord("Value", name):
		return `; did you mean "Is"?`
	case (kind == eCase || kind == eDefault) && attr.SameWord("If", name):
		return "; put a group with that If inside it"
	}
	return l.list.Hint(name, kind.attributes().Names)
}
