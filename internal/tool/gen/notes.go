package gen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// notesOn says what the type and tag of a field do not: which versions have it, and
// when the newest of them sends it.
func notesOn(f *Field, places []place) (notes []string) {
	if len(f.Ranges) == 0 {
		has := map[*catalog.Variant]bool{}
		for _, u := range f.uses {
			has[u.variant] = true
		}
		var spans []string
		for _, r := range rangesOf(places, func(p place) (*catalog.Variant, bool) { return p.variant, has[p.variant] }) {
			spans = append(spans, strings.Join(r.ends(" "), " "))
		}
		if len(spans) > 0 {
			notes = append(notes, strings.Join(spans, ", "))
		}
	}
	if newest := f.uses[0]; len(newest.Fields) > 0 {
		notes = append(notes, wireNotes(newest.Fields[0])...)
	}
	return notes
}

func wireNotes(f *layout.Field) (notes []string) {
	switch {
	case f.IsDead():
		notes = append(notes, "never on the wire")
	case len(f.Guards) == 0 || len(f.Alternatives) > 0:
	case f.Optional:
		notes = append(notes, "optional")
	case len(f.Guards) == 1 && f.Def.If != nil && f.Def.Classic == nil:
		notes = append(notes, "if "+f.Def.If.String())
	default:
		notes = append(notes, "conditional")
	}
	if f.Def.Constant {
		notes = append(notes, "always "+f.Def.Default.String())
	}
	if i := slices.IndexFunc(f.Counts, (*layout.Field).HasRows); i >= 0 {
		notes = append(notes, "set by the length of "+f.Counts[i].Member.Key)
	}
	return notes
}

// ends spells the ends that are not open, as "from=562" and "below=60114".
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
func summary(goName string, variants []*catalog.Variant) string {
	s := variants[len(variants)-1].Struct
	text := "is the struct " + s.Name
	if s.Name == goName {
		text = "is the struct of that name"
	}
	if s.Framing.HasOpcode() {
		text = "is packet " + hex(uint64(s.Framing.Opcode), s.Framing.Header.OpcodeWidth)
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

func opcodeOf(s *schema.Struct) string {
	if s.OpcodeType != "" {
		return s.OpcodeType + " in " + s.OpcodeName
	}
	return s.OpcodeName
}

func hex(n uint64, bytes int) string { return fmt.Sprintf("0x%0*X", 2*bytes, n) }

// comment keeps text from the XML on its line, and valid in Go source.
func comment(text string) string {
	return "// " + strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
