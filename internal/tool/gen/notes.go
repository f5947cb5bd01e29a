package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	case u.Cases != nil:
		notes = append(notes, caseNote(u.Cases))
		if needsPointer(u.Field) {
			notes = append(notes, "optional")
		}
	case u.Substruct != "" && needsPointer(u.Field):
		notes = append(notes, "optional")
	case u.Condition == "" || len(u.alternatives) > 0 || u.InAnnounced && u.Condition == "announced":
	case needsPointer(u.Field):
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
	if u.IsLength {
		notes = append(notes, "a length, which encoding computes")
	}
	return notes
}

// caseNote says which cases of a Switch have a field.
func caseNote(cases []describe.Case) string {
	var note strings.Builder
	for i, c := range cases {
		switch {
		case i == 0:
			note.WriteString("if " + c.On + " is ")
		case c.On != cases[i-1].On:
			note.WriteString(", or " + c.On + " is ")
		default:
			note.WriteString(", ")
		}
		note.WriteString(cmp.Or(c.Is, "any other value"))
	}
	return note.String()
}

// remarksOn returns the notes on a field, and what else stands behind it but does not tell types apart.
func remarksOn(f *Field) []string {
	remarks, newest := slices.Clip(f.notes), f.element().uses[0]
	if newest.Enum != nil {
		remarks = append(remarks, "see the constants of "+newest.Enum.Name)
	}
	if newest.Codec != "" {
		remarks = append(remarks, "by the codec "+newest.Codec)
	}
	return remarks
}

// xmlComment returns the newest XML comment of a field.
func (f *Field) xmlComment() string {
	for _, u := range slices.Concat(f.uses, f.element().uses) {
		if u.Comment != "" {
			return u.Comment
		}
	}
	return ""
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
		if len(s.Opcodes) > 1 {
			text += fmt.Sprintf(" or another of %d opcodes", len(s.Opcodes))
		}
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
	if s.Framing.State != "" {
		text += ", in the state " + strings.ReplaceAll(s.Framing.State, ",", " or ")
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
