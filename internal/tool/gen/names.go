package gen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// initialisms are written in capitals: those that Go linters know, and some of games.
var initialisms = strings.Fields(`ACL AMQP API ASCII CPU CSS DB DNS EOF GID GUID HTML HTTP HTTPS ID IP JSON LHS QPS RAM
	RHS RPC RTP SIP SLA SMTP SQL SSH TCP TLS TS TTL UDP UI UID URI URL UTF UUID VM XML XMPP XSRF XSS
	AA AFK CRC GM HP NPC PNG PVP RGB XP`)

// identifier turns any name into an exported Go name. Digits that were apart stay
// apart: unknown_1_2 is Unknown1_2, and unknown_12 is Unknown12.
func identifier(name string) string {
	var id []rune
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes := []rune(word)
		if len(id) > 0 && unicode.IsDigit(id[len(id)-1]) && unicode.IsDigit(runes[0]) {
			id = append(id, '_')
		}
		runes[0] = unicode.ToUpper(runes[0])
		id = append(id, runes...)
	}
	if len(id) == 0 || !unicode.IsUpper(id[0]) {
		id = slices.Insert(id, 0, 'X')
	}
	out := capitalizeInitialisms(id)
	if out == strings.ToUpper(out) { // It would read as a C constant.
		return strings.ReplaceAll(out, "_", "x")
	}
	return out
}

func capitalizeInitialisms(id []rune) string {
	var out strings.Builder
	for len(id) > 0 {
		end := 1
		for end < len(id) && unicode.IsLower(id[end]) {
			end++
		}
		word := string(id[:end])
		if upper := strings.ToUpper(word); word == "Ids" {
			word = "IDs"
		} else if slices.Contains(initialisms, upper) && unicode.IsUpper(id[0]) {
			word = upper
		}
		out.WriteString(word)
		id = id[end:]
	}
	return out.String()
}

// singular returns the name for one row of an array.
func singular(name string) string {
	for _, ending := range [][2]string{{"Array", ""}, {"List", ""}, {"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"ss", "ssRow"}, {"us", "usRow"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok && stem != "" {
			return stem + ending[1]
		}
	}
	return name + "Row"
}

// scope holds the names that are taken. The value of a name counts the alternatives to it
// that have been tried, so that no claim tries them again.
type scope map[string]int

func (s scope) has(name string) bool {
	_, taken := s[name]
	return taken
}

// claim takes a name, or else the first free one of nameAlt, nameAlt2 and so on.
func (s scope) claim(want string) string {
	name := want
	for s.has(name) {
		s[want]++
		name = want + "Alt"
		if s[want] > 1 {
			name += strconv.Itoa(s[want])
		}
	}
	s[name] = 0
	return name
}

// wish asks for a Go name on behalf of a name in the XML.
type wish struct {
	name   *string
	source string
}

// grant gives each wish a free name, with a result that does not depend on their order. If
// several want one name, the wish whose source is exactly that name gets it. Otherwise the
// source that sorts last gets it, so hp wins over Hp.
func (s scope) grant(wishes []wish) {
	rank := func(w wish) int {
		if *w.name == w.source {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(wishes, func(a, b wish) int { return cmp.Or(rank(a)-rank(b), strings.Compare(b.source, a.source)) })
	var losers []wish
	for _, w := range wishes {
		if s.has(*w.name) {
			losers = append(losers, w)
		} else {
			s[*w.name] = 0
		}
	}
	for _, w := range losers {
		*w.name = s.claim(*w.name)
	}
}

var kindNames = [...]string{
	Uint: "Uint", Int: "Int", Bool: "Bool", Float: "Float", Text: "Text", Bytes: "Bytes",
	Color: "Color", Equipment: "Equipment", Substruct: "Struct", Rows: "Rows",
}

// nameFields gives each field its Go name. If a key needs several fields, the newest gets
// the plain name, and the others get their kind as a suffix.
func nameFields(fields []*Field) {
	wishes := make([]wish, len(fields))
	named := map[string]bool{}
	kinds := map[string]int{}
	for _, f := range fields {
		kinds[f.nameByKind()]++
	}
	for i, f := range fields {
		newest := f.uses[0]
		source := newest.Name
		if repeat := strings.Trim(f.Key[len(source):], "#"); repeat != "" && newest.Cases != nil {
			source = f.nameByCase(kinds[f.nameByKind()] > 1)
		} else if repeat != "" {
			source += "_repeat" + repeat
		}
		if named[f.Key] {
			source += "_as_" + kindNames[f.Type.Kind]
		}
		f.Name, named[f.Key] = identifier(source), true
		wishes[i] = wish{&f.Name, f.Key}
	}
	scope{nameMethod: 0}.grant(wishes)
}

// nameByCase names one of the values that the cases of a Switch have under one name. It goes by
// the case if that has a name, and else by the kind of value.
func (f *Field) nameByCase(kindIsShared bool) string {
	newest := f.uses[0]
	first, _, isOneOfSeveral := strings.Cut(cmp.Or(newest.Cases[0].Is, "default"), ",")
	isNumber := strings.IndexAny(first, "-0123456789") == 0
	switch {
	case !isNumber && !isOneOfSeveral && len(newest.Cases) == 1:
		return newest.Name + "_" + first
	case kindIsShared:
		return f.nameByKind() + "_for_" + strings.Replace(first, "-", "minus_", 1)
	}
	return f.nameByKind()
}

func (f *Field) nameByKind() string {
	element := f.element()
	kind := cmp.Or(element.uses[0].Substruct, kindNames[element.Type.Kind])
	if f.Type.IsList {
		kind += "_list"
	}
	return f.uses[0].Name + "_as_" + kind
}
