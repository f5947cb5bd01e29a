package listing

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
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
	// States is empty if the struct is a frame in every state.
	States []string `json:"states,omitempty"`
}

// Filter chooses structs. The zero value takes all.
type Filter struct {
	// Words must all be part of the name or of an opcode, in any letter case.
	Words []string
	// Client, unless nil, leaves only the layout that this client uses.
	Client    *types.Version
	Direction types.Direction
	// State, unless empty, leaves only the frames of that state.
	State string
}

// List returns the structs that pass the filter, sorted by name. It compiles only those with a numbered opcode.
func List(sb *builder.StructBuilder, filter Filter) []Entry {
	entries := []Entry{}
	for _, name := range slices.Sorted(slices.Values(sb.StructNames())) {
		e := Entry{Name: name, Opcodes: []string{}}
		var direction types.Direction
		var numbers []uint32
		for _, v := range filter.variants(sb, name) {
			way := v.Framing.Direction
			isInState := filter.State == "" || v.Framing.HasOpcode() && v.Framing.InState(filter.State)
			if !way.Matches(filter.Direction) || !isInState {
				continue
			}
			if len(e.Versions) > 0 && way != direction {
				way = types.Both
			}
			direction, e.States = way, statesOf(v)
			e.Versions = append(e.Versions, v.From)
			if v.Framing.HasOpcode() {
				numbers = append(numbers, numbersOf(sb, v)...)
			}
			if op := opcode(sb, v); op != "" && !slices.Contains(e.Opcodes, op) {
				e.Opcodes = append(e.Opcodes, op)
			}
		}
		e.Direction = direction.String()
		if len(e.Versions) > 0 && e.has(filter.Words, numbers) {
			entries = append(entries, e)
		}
	}
	return entries
}

// variants returns the variant of a struct that the filter's client uses, or all of them.
func (f Filter) variants(sb *builder.StructBuilder, name string) []describe.Variant {
	if f.Client == nil {
		return sb.Variants(name)
	}
	if v, err := sb.Variant(name, *f.Client); err == nil {
		return []describe.Variant{v}
	}
	return nil
}

// has reports whether each word is part of the entry, or of one of the numbers that its opcodes stand for.
func (e *Entry) has(words []string, numbers []uint32) bool {
	text := strings.ToLower(fmt.Sprintf("%s\n%s\n%#02x", e.Name, strings.Join(e.Opcodes, "\n"), numbers))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
}

func statesOf(v describe.Variant) []string {
	if v.Framing.State == "" {
		return nil
	}
	return strings.Split(v.Framing.State, ",")
}
