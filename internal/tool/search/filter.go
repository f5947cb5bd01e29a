// Package search finds packets by their struct, opcode, direction and values. The
// command's decode and the web page both use its filters.
package search

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Filter is a parsed search. It must not be used by two goroutines at once, because it
// remembers the layouts that it has met.
type Filter struct {
	terms []term
	// names lists the fields that the filter's test asks for.
	names   []string
	texts   []textTest
	layouts map[*describe.Layout]*layout
	// facts holds those of the names that a packet has had outside its fields.
	facts map[string]bool
	// index is room for the rows of a value.
	index [8]int
}

// term is one condition of a filter.
type term func(*workbench.Report) bool

var (
	// token matches one word, which may have quoted pieces. A quote is closed by the end
	// of the text too, so that a phrase finds packets while it is being typed.
	token = regexp.MustCompile(`(?:"[^"]*"?|[^\s"])+`)
	// comparison matches what only a test has, once double-quoted text has been taken out.
	comparison = regexp.MustCompile(`[=<>]|\s(?:has|in|below|&)[\s(]+[-\d']|\bflag\(`)
	quoted     = regexp.MustCompile(`"[^"]*"?`)
	// plainQuotes undoes what a chat or a word processor does to a pasted filter.
	plainQuotes = strings.NewReplacer("“", `"`, "”", `"`, "\u00a0", " ")

	keys = []string{"struct", "opcode", "direction", "text", "if"}
)

// Parse reads a filter. A packet must match all of its terms, so an empty filter matches
// every packet.
//
//	struct:NAME     the struct's name holds NAME
//	opcode:OP       the opcode is the number OP, or its name holds OP
//	direction:D     the packet travels to_server or to_client
//	text:WORD       a field holds the text, or has that number or name as its value
//	WORD            any of the above
//	if:TEST         the rest of the filter is a test in the language of If
//
// Text with spaces stands in double quotes. A test that compares something needs no "if:"
// after terms that have a key.
func Parse(text string) (*Filter, error) {
	f := &Filter{layouts: map[*describe.Layout]*layout{}, facts: map[string]bool{}}
	for rest := strings.TrimSpace(plainQuotes.Replace(text)); rest != ""; {
		first := token.FindString(rest)
		if first == "" {
			return nil, fmt.Errorf("cannot read %q", textfile.Clip(rest))
		}
		key, value, hasKey := strings.Cut(first, ":")
		key = strings.ToLower(key)
		hasKey = hasKey && slices.Contains(keys, key)
		switch {
		case hasKey && key == "if":
			return f, f.addTest(rest[len("if:"):])
		case !hasKey && first[0] != '"' && comparison.MatchString(quoted.ReplaceAllString(rest, "")):
			return f, f.addTest(rest)
		}
		rest = strings.TrimSpace(rest[len(first):])
		if !hasKey {
			key, value = "", first
		} else if value == "" { // A space follows the colon.
			value = token.FindString(rest)
			rest = strings.TrimSpace(rest[len(value):])
		}
		if err := f.add(key, strings.ReplaceAll(value, `"`, "")); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *Filter) add(key, value string) error {
	if value == "" && key != "" {
		return errors.New("want a value after " + key + ":")
	}
	w := newWord(value)
	direction, err := types.ParseDirection(value)
	travels := func(r *workbench.Report) bool { return err == nil && directionOf(r) == direction }
	switch key {
	case "struct":
		f.terms = append(f.terms, w.isStruct)
	case "opcode":
		f.terms = append(f.terms, w.isOpcode)
	case "direction":
		if err != nil || direction == types.Both {
			return fmt.Errorf("want to_server or to_client after direction:, found %q", textfile.Clip(value))
		}
		f.terms = append(f.terms, travels)
	case "text":
		f.terms = append(f.terms, func(r *workbench.Report) bool { return f.hasValue(r, w) })
	default:
		f.terms = append(f.terms, func(r *workbench.Report) bool {
			return w.isStruct(r) || w.isOpcode(r) || direction != types.Both && travels(r) || f.hasValue(r, w)
		})
	}
	return nil
}

// directionOf returns the direction that the input states, or else that of the struct.
func directionOf(r *workbench.Report) types.Direction {
	if r.Definition == nil {
		return r.Packet.Direction
	}
	return cmp.Or(r.Packet.Direction, r.Definition.Framing.Direction)
}

// IsEmpty reports whether the filter has no term.
func (f *Filter) IsEmpty() bool { return len(f.terms) == 0 }

// Matches reports whether a decoded packet passes the filter. If the packet has parts, each
// word or comparison may match in another one.
func (f *Filter) Matches(r *workbench.Report) bool {
	for _, holds := range f.terms {
		if !holds(r) {
			return false
		}
	}
	return true
}

// Advice names a field of the test that no struct has had so far, or a value that its field has no name for.
// It is empty if there is neither.
func (f *Filter) Advice() string {
	var known []string
	for _, l := range f.layouts {
		for _, field := range l.all {
			known = append(known, field.Name)
		}
	}
	slices.Sort(known)
	for _, name := range f.names {
		found := len(f.layouts) == 0 || f.facts[name]
		for _, l := range f.layouts {
			found = found || len(l.named(name)) > 0
		}
		if !found {
			return "no packet has a field " + strconv.Quote(name) + suggest.Hint(name, slices.Values(slices.Compact(known)))
		}
	}
	for _, test := range f.texts {
		if advice := f.unknownName(test); advice != "" {
			return advice
		}
	}
	return ""
}
