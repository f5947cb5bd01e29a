package gen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// notesOn returns the comments for a field: which versions have it, and under what
// condition the newest of them sends it.
func notesOn(f *Field, places []place) (notes []string) {
	if len(f.Ranges) == 0 {
		has := map[*describe.Layout]bool{}
		for _, u := range f.uses {
			has[u.layout] = true
		}
		var spans []string
		for _, r := range rangesOf(places, func(p place) (*describe.Layout, bool) { return p.layout, has[p.layout] }) {
			spans = append(spans, strings.Join(r.ends(" "), " "))
		}
		if len(spans) > 0 {
			notes = append(notes, strings.Join(spans, ", "))
		}
	}
	return append(notes, wireNotes(f.uses[0])...)
}

func wireNotes(u *use) (notes []string) {
	switch {
	case u.Condition == "never":
		notes = append(notes, "never on the wire")
	case u.Condition == "" || len(u.alternatives) > 0:
	case u.Optional:
		notes = append(notes, "optional")
	case u.If != "":
		notes = append(notes, "if "+u.If)
	default:
		notes = append(notes, "conditional")
	}
	for _, detail := range u.Details {
		if u.Constant && strings.HasPrefix(detail, "always ") {
			notes = append(notes, detail) // It spells the constant as the XML does.
		}
	}
	if i := slices.IndexFunc(u.Counts, func(array *describe.Field) bool { return array.HasRows }); i >= 0 {
		notes = append(notes, "set by the length of "+u.Counts[i].Key)
	}
	return notes
}

// ends spells the bounds of the range that are not open, such as "from=562" and "below=60114".
func (r Range) ends(separator string) (ends []string) {
	if r.From != 0 {
		ends = append(ends, "from"+separator+r.From.String())
	}
	if r.Below != 0 {
		ends = append(ends, "below"+separator+r.Below.String())
	}
	return ends
}

// summary is the rest of the sentence that starts with the name of a packet's type.
func summary(goName string, layouts []*describe.Layout) string {
	s := layouts[len(layouts)-1]
	text := "is the struct " + s.Name
	if s.Name == goName {
		text = "is the struct of that name"
	}
	if s.Framing.HasOpcode() {
		text = "is packet " + hex(uint64(s.Framing.Opcode), s.Framing.OpcodeWidth)
		if s.Framing.HasSubcommand {
			text += ", subcommand " + hex(s.Framing.Subcommand, 1)
		}
	} else if s.OpcodeName != "" {
		text += ", sent as " + opcodeOf(s)
	}
	switch s.Framing.Direction {
	case types.ToServer:
		text += ", from the client"
	case types.ToClient:
		text += ", from the server"
	}
	return text
}

func opcodeOf(s *describe.Layout) string {
	if s.OpcodeType != "" {
		return s.OpcodeType + " in " + s.OpcodeName
	}
	return s.OpcodeName
}

func hex(n uint64, bytes int) string { return fmt.Sprintf("0x%0*X", 2*bytes, n) }

// comment returns a one-line Go comment. It replaces each unprintable character with a space.
func comment(text string) string {
	return "// " + strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
