// Package gobind binds Go structs to layouts. It matches the tagged fields of a type with the
// members of a layout, and those checks are what make it safe for the interpreter to run
// against the type's memory.
package gobind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// Options holds what governs the packets of a binding beside their values.
type Options struct {
	Flags       []string
	Excluded    []string
	FloatColors bool
	// Stepwise turns the interpreter's fast paths off, so that tests can compare them with the rules.
	Stepwise bool
	// Interpreted keeps generated code from being used. With Plans, the codec keeps its [Plan].
	Interpreted, Plans bool
}

// New binds a struct type to a variant. It also returns the paths of the tagged
// fields that only other versions have. The error joins all mismatches.
func New(t reflect.Type, variant *catalog.Variant, options Options) (*Codec, []string, error) {
	m := matcher{
		Options: options, variant: variant, template: variant.Template(), reported: map[string]bool{},
		parts: map[*layout.Field]goPart{}, idle: map[*layout.Body][]goPart{}, flags: map[string]bool{}, excluded: map[*layout.Field]bool{},
	}
	if t.Kind() != reflect.Struct {
		m.refuse(t.String(), fmt.Errorf("%w: only a struct can be bound", packet.ErrType))
		return nil, nil, m.errs[0]
	}
	m.group(m.template.Layout.Root.Group, goPart{typ: t, name: typeName(t)})
	for _, flag := range options.Flags {
		m.flags[flag] = true
	}
	for _, name := range options.Excluded {
		m.exclude(name)
	}
	if len(m.errs) > 0 {
		return nil, nil, errors.Join(m.errs...)
	}
	slices.Sort(m.skipped)
	return m.assemble(), slices.Compact(m.skipped), nil
}

func typeName(t reflect.Type) string {
	if t.Name() == "" {
		return "T"
	}
	return t.Name()
}

type matcher struct {
	Options
	variant  *catalog.Variant
	template *value.Template

	parts    map[*layout.Field]goPart
	pointers []*goPointer
	// idle lists the parts of each body that this layout has no field for.
	idle     map[*layout.Body][]goPart
	flags    map[string]bool
	excluded map[*layout.Field]bool

	skipped  []string
	errs     []error
	reported map[string]bool // The repetitions of a substruct have the same faults.
}

// goPart is a piece of the Go type, with its name for errors. Its offset counts from the start of
// the row: the bound struct itself, or an element of the innermost slice or array of rows.
type goPart struct {
	offset uintptr
	typ    reflect.Type
	name   string
	// via is the pointer from whose target the offset counts instead, or nil.
	via *goPointer
	// selector leads from the row to the part in Go source. If the part is the rest of an array, it
	// leads to that array, and the part begins at the element from.
	selector string
	from     int
}

// goPointer is a pointer to a substruct.
type goPointer struct {
	goPart
	at        *interp.Location
	substruct *layout.Member
}

// behind returns the location of the pointer that the part lies behind, or nil.
func (g goPart) behind() *interp.Location {
	if g.via == nil {
		return nil
	}
	return g.via.at
}

// isInPointer reports whether the pointer that a part lies behind is all that an optional field needs.
func (g goPart) isInPointer(f *layout.Field) bool {
	return g.via != nil && f.IsOptionalOnlyAs(g.via.substruct)
}

// isOptional reports whether a part must itself tell whether its field has been given.
func (g goPart) isOptional(f *layout.Field) bool { return f.Optional && !g.isInPointer(f) }

func (g goPart) element(i int) goPart {
	return goPart{g.offset + uintptr(i)*g.typ.Elem().Size(), g.typ.Elem(), g.name, g.via, g.selector + "[" + strconv.Itoa(g.from+i) + "]", 0}
}

func (g goPart) field(sf reflect.StructField) goPart {
	return goPart{g.offset + sf.Offset, sf.Type, g.name + "." + sf.Name, g.via, g.selector + "." + sf.Name, 0}
}

func embedsStruct(sf reflect.StructField) bool {
	return sf.Anonymous && sf.Type.Kind() == reflect.Struct
}

func (m *matcher) refuse(path string, err error) {
	m.errs = append(m.errs, (*packet.FieldError)(interp.ErrorAt(m.template.Layout, path, err)))
}

func (m *matcher) fail(path string, g goPart, err error) {
	if !m.reported[g.name] {
		m.reported[g.name] = true
		m.refuse(path, fmt.Errorf("the Go field %s: %w", g.name, err))
	}
}

func (m *matcher) addIdle(body *layout.Body, g goPart) { m.idle[body] = append(m.idle[body], g) }

func (m *matcher) exclude(name string) {
	l := m.template.Layout
	switch r, ok := l.Route(name); {
	case ok && slices.ContainsFunc(r.Rows[:r.Field.Body.Depth], func(row int) bool { return row != layout.Open }):
		m.refuse(name, fmt.Errorf("%w: a codec excludes a field from all rows; write %s", packet.ErrIndex, r.Field.Path(nil)))
	case ok:
		m.excluded[r.Field.Primary] = true
	case !m.template.AnyVersionHas(name):
		m.refuse(name, fmt.Errorf("%w%s", packet.ErrUnknownField, suggest.Hint(name, l.Names())))
	}
}

func (m *matcher) group(g *layout.Group, in goPart) {
	if m.fields(g, in, map[string]string{}) == 0 && in.typ.NumField() > 0 && len(g.Members) > 0 {
		m.fail(g.Path(nil)+"*", in, fmt.Errorf(`%w: none of its fields has a packet:"name" tag`, packet.ErrType))
	}
}

// fields matches the fields of a struct and of those it embeds, and counts their tags.
func (m *matcher) fields(g *layout.Group, in goPart, taken map[string]string) (tags int) {
	for i := range in.typ.NumField() {
		sf := in.typ.Field(i)
		field := in.field(sf)
		switch text, tagged := sf.Tag.Lookup("packet"); {
		case !tagged && embedsStruct(sf):
			tags += m.fields(g, field, taken)
		case !tagged && sf.Anonymous && sf.Type.Kind() == reflect.Pointer && hasTags(sf.Type.Elem()):
			m.fail(g.Path(nil)+"*", field, fmt.Errorf("%w: embed the struct itself, not a pointer to it", packet.ErrType))
		case !tagged:
		case text == "-":
			tags++
		case !sf.IsExported():
			tags++
			m.fail(g.Path(nil)+text, field, fmt.Errorf("%w: it has a tag but is not exported", packet.ErrType))
		default:
			tags++
			m.tagged(g, field, text, taken)
		}
	}
	return tags
}

func hasTags(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), func(sf reflect.StructField) bool { return sf.Tag.Get("packet") != "" })
}

func (m *matcher) tagged(g *layout.Group, field goPart, text string, taken map[string]string) {
	t, err := parseTag(text)
	path, member := g.Path(nil)+t.key, g.Find(t.key)
	switch {
	case err != nil:
		m.fail(path, field, fmt.Errorf("%w: %w", packet.ErrMalformed, err))
	case member == nil:
		m.missing(g, field, t)
	case !t.covers(m.variant.From):
		m.addIdle(g.Body, field)
	case member.Key != t.key:
		m.fail(path, field, fmt.Errorf("%w: the cases of a Switch give this name values of several kinds; bind each of %s#1 to %s", packet.ErrType, t.key, member.Key))
	case taken[t.key] != "":
		m.fail(path, field, fmt.Errorf("%w: %s is bound to the same field", packet.ErrType, taken[t.key]))
	default:
		taken[t.key] = field.name
		if err := m.member(member, field); err != nil {
			m.fail(path, field, fmt.Errorf("%w: %w", packet.ErrType, err))
		}
	}
}

// missing gives a key that this version lacks the other two outcomes of a name.
func (m *matcher) missing(g *layout.Group, field goPart, t tag) {
	path := g.Path(nil) + t.key
	switch {
	case !m.template.AnyVersionHasKey(g, t.key):
		m.fail(path, field, fmt.Errorf("%w%s", packet.ErrUnknownField, suggest.Hint(t.key, g.Keys)))
	case !t.covers(m.variant.From):
	case m.template.Mode == value.Strict:
		m.fail(path, field, packet.ErrNotInVersion)
	default:
		m.skipped = append(m.skipped, path)
	}
	m.addIdle(g.Body, field)
}
