// Package lint finds the faults that show only in a whole struct or a whole set. It
// gathers what the compiler notices, and reports each source element once.
package lint

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/report"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// quoted is text from a file, for a message.
type quoted = report.Quoted

// Diagnostics returns what the loader and the linter find in a set, by file and line.
// It is worked out once for each set, and must not be changed.
func Diagnostics(set *catalog.Set) []schema.Diagnostic {
	return set.Lint(func() []schema.Diagnostic {
		all := slices.Concat(set.Diagnostics, Findings(set))
		report.Sort(all)
		return all
	})
}

// Findings returns the linter's own warnings about a set.
func Findings(set *catalog.Set) []schema.Diagnostic {
	l := linter{set: set, reported: map[reportKey]bool{}, embedded: map[string]bool{}}
	for _, s := range set.Structs {
		l.checkContent(s, s.Framing.Header.Parts, s.Fields)
	}
	for _, s := range set.Structs {
		l.checkExpanded(s)
	}
	l.checkFraming()
	return l.list.Diagnostics
}

type linter struct {
	set      *catalog.Set
	list     report.List
	reported map[reportKey]bool
	embedded map[string]bool // the names that are used as a Substruct or Include

	// The work done so far, where a hostile set could ask for too much.
	expanded int64 // fields compiled for the clients after each struct's first
	sized    int64 // fields compiled to check a length
	compared int   // pairs of tests
	keys     int   // of dispatch
}

type reportKey struct {
	field *schema.Field
	kind  string
}

// first reports whether this is the first finding of its kind on an element.
func (l *linter) first(f *schema.Field, kind string) bool {
	key := reportKey{f, kind}
	if l.reported[key] || l.list.Full(schema.Warning) {
		return false
	}
	l.reported[key] = true
	return true
}

func (l *linter) warn(s *schema.Struct, line int, kind, format string, args ...any) {
	l.list.Add(s.File, line, schema.Warning, kind, format, args...)
}

// checkExpanded compiles s for each range of clients that it tells apart.
func (l *linter) checkExpanded(s *schema.Struct) {
	l.checkClient(s, s.Version)
	for _, client := range s.Breaks {
		if client > s.Version && l.expanded < schema.MaxAllFields {
			l.expanded += s.Measure.Fields + s.Measure.Wrappers
			l.checkClient(s, client)
		}
	}
}

func (l *linter) checkClient(s *schema.Struct, client types.Version) {
	if l.list.Full(schema.Warning) {
		return
	}
	// A substruct may name fields of the struct around it, so its names are judged there.
	isPart := l.embedded[s.Name] && !s.Framing.HasOpcode()
	for _, f := range compile.Findings(s, client) {
		if isPart && f.DependsOnParent || !l.first(f.Def, f.Kind) {
			continue
		}
		where, hint := "", ""
		if f.Owner != s && f.DependsOnParent {
			where = "in " + s.Name + " " + s.Version.String() + ", "
		}
		if len(s.Breaks) > 0 && f.DependsOnParent {
			where += "for client " + client.String() + ", "
		}
		if f.Sought != "" {
			hint = l.list.Hint(f.Sought, f.Known)
		}
		l.warn(f.Owner, f.Def.Line, f.Kind, "%s%s%s", where, f.Message, hint)
	}
}
