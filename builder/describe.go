package builder

import (
	"cmp"
	"maps"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/outline"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// StructNames returns the names of the structs, in the order in which they were loaded.
func (sb *StructBuilder) StructNames() []string {
	var names []string
	seen := map[string]bool{}
	for _, s := range sb.store().Current().Structs {
		if !seen[s.Name] {
			seen[s.Name] = true
			names = append(names, s.Name)
		}
	}
	return names
}

// Variants lists every variant of a struct, oldest first, or none if the name is
// unknown. It compiles nothing, so it is cheap even for all structs of a large set.
func (sb *StructBuilder) Variants(name string) []describe.Variant {
	family := sb.store().Current().Family(name)
	if family == nil {
		return nil
	}
	variants := make([]describe.Variant, len(family.Variants))
	for i := range variants {
		v := &family.Variants[i]
		variants[i] = outline.Variant(v.Struct, v.From)
	}
	return variants
}

// Variant returns the variant of a struct that a client uses. It compiles nothing. Its
// errors are those of [StructBuilder.GetStruct].
func (sb *StructBuilder) Variant(name string, client types.Version) (describe.Variant, error) {
	v, err := sb.store().Current().Find(name, client)
	if err != nil {
		return describe.Variant{}, err
	}
	return outline.Variant(v.Struct, v.From), nil
}

// Layout describes the fields that a struct has for a client. The result is built on
// first use and shared, and must not be changed. Its errors are those of
// [StructBuilder.GetStruct].
func (sb *StructBuilder) Layout(name string, client types.Version) (*describe.Layout, error) {
	v, err := sb.store().Current().Find(name, client)
	if err != nil {
		return nil, err
	}
	return &outline.Of(v.Layout(), v.From).Layout, nil
}

// LoadedProtocol describes the Protocol element of the definitions, or is nil if they
// have none. The result must not be changed.
func (sb *StructBuilder) LoadedProtocol() *describe.Protocol {
	p := sb.store().Current().Protocol
	if p == nil {
		return nil
	}
	return &describe.Protocol{Name: p.Name, States: p.States, Huffman: p.Huffman}
}

// Enums lists the enumerations and the sets of flags, by name. They must not be changed.
func (sb *StructBuilder) Enums() []*describe.Enum {
	return slices.SortedFunc(maps.Values(sb.store().Current().Enums), func(a, b *describe.Enum) int { return cmp.Compare(a.Name, b.Name) })
}
