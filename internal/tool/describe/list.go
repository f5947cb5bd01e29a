package describe

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Entry sums up one struct.
type Entry struct {
	Name string `json:"struct"`
	// Versions holds the oldest client of each layout.
	Versions []types.Version `json:"versions"`
	// Opcodes has more than one element only if the versions disagree.
	Opcodes   []string `json:"opcodes"`
	Direction string   `json:"direction"`
}

// Filter chooses structs. The zero value takes all.
type Filter struct {
	// Words must all be part of the name or of an opcode, in any letter case.
	Words []string
	// Client, unless nil, leaves only the layout that this client uses.
	Client    *types.Version
	Direction types.Direction
}

// List returns the structs that pass the filter, by name. It compiles none.
func List(set *catalog.Set, filter Filter) []Entry {
	entries := []Entry{}
	for name := range set.Names() {
		family, e := set.Family(name), Entry{Name: name, Opcodes: []string{}}
		var direction types.Direction
		for i := range family.Variants {
			v := &family.Variants[i]
			way := v.Struct.Framing.Direction
			if !way.Matches(filter.Direction) || filter.Client != nil && v != family.Find(set.Options.Wrap(*filter.Client)) {
				continue
			}
			if len(e.Versions) > 0 && way != direction {
				way = types.Both
			}
			e.Versions, direction = append(e.Versions, v.From), way
			if op := opcode(v.Struct); op != "" && !slices.Contains(e.Opcodes, op) {
				e.Opcodes = append(e.Opcodes, op)
			}
		}
		if e.Direction = direction.String(); len(e.Versions) > 0 && e.has(filter.Words) {
			entries = append(entries, e)
		}
	}
	return entries
}

func (e *Entry) has(words []string) bool {
	text := strings.ToLower(e.Name + "\n" + strings.Join(e.Opcodes, "\n"))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
}
