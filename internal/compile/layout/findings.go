package layout

import (
	"fmt"
	"iter"

	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
)

// Element is a Data element of the source.
type Element struct {
	Owner *schema.Struct // the struct, or the substruct, in which it stands
	Def   *schema.Field
}

// Source returns the element that f was made from.
func (f *Field) Source() Element { return Element{f.Owner, f.Def} }

// Finding is a place where a definition, once expanded, does less than it says.
type Finding struct {
	Element
	Kind    string
	Message string
	Miss
}

// Miss describes a name that found no field.
type Miss struct {
	// DependsOnParent says that the name may be found when the struct is expanded inside another.
	DependsOnParent bool
	// Sought, unless empty, may be a misspelling of one of the Known names.
	Sought string
	Known  iter.Seq[string]
}

// Unless returns the miss without its suggestion of a name, if there is better advice.
func (m Miss) Unless(advice string) Miss {
	if advice != "" {
		m.Sought = ""
	}
	return m
}

// Findings collects what the compiler notices. A nil *Findings drops it all.
type Findings []Finding

// Add adds a finding.
func (list *Findings) Add(at Element, kind, format string, args ...any) {
	list.AddMiss(at, Miss{}, kind, format, args...)
}

// AddMiss adds a finding about a name that found no field.
func (list *Findings) AddMiss(at Element, miss Miss, kind, format string, args ...any) {
	if list != nil {
		*list = append(*list, Finding{at, kind, fmt.Sprintf(format, args...), miss})
	}
}

// AddMissingCount reports an array whose count finds no field. The advice may be empty.
func (list *Findings) AddMissingCount(array *Field, miss Miss, advice string) {
	list.AddMiss(array.Source(), miss.Unless(advice), "dangling-size-variable", "the count %s of the array %s finds no field, so the array never has rows%s",
		array.Def.Rows.Count, array.Def.Name, advice)
}

// WrittenNames yields the names of the fields with a value, as they stand in the XML.
func (l *Layout) WrittenNames(yield func(string) bool) {
	for _, f := range l.Fields {
		if f.Elements > 0 && !yield(f.Def.Name) {
			return
		}
	}
}
