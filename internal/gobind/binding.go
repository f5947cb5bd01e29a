// Package gobind matches the tagged fields of a Go type with the members of a
// layout. Its checks are what make it safe for the engine to run against that type.
package gobind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// Options holds what governs the packets of a binding beside their values.
type Options struct {
	Flags       []string
	Excluded    []string
	FloatColors bool
}

// New binds a struct type to a variant. It also returns the paths of the tagged
// fields that only other versions have. The error joins all mismatches.
func New(t reflect.Type, variant *catalog.Variant, options Options) (*engine.Bound, []string, error) {
	m := matcher{
		variant: variant, template: variant.Template(), reported: map[string]bool{},
		Binding: engine.Binding{Fields: map[*layout.Field]engine.GoField{}, Idle: map[*layout.Body][]engine.GoField{}},
	}
	l := m.template.Layout
	if t.Kind() != reflect.Struct {
		return nil, nil, engine.NewFieldError(l, t.String(), fmt.Errorf("%w: only a struct can be bound", packet.ErrType))
	}
	m.group(l.Root.Group, goField{engine.GoField{Type: t}, typeName(t)})
	m.Switches.FloatColors = options.FloatColors
	for _, flag := range options.Flags {
		m.Switches.SetFlag(l, flag, true)
	}
	for _, name := range options.Excluded {
		m.exclude(name)
	}
	if len(m.errs) > 0 {
		return nil, nil, errors.Join(m.errs...)
	}
	slices.Sort(m.skipped)
	return m.template.Bind(&m.Binding), slices.Compact(m.skipped), nil
}

func typeName(t reflect.Type) string {
	if t.Name() == "" {
		return "T"
	}
	return t.Name()
}

type matcher struct {
	engine.Binding
	variant  *catalog.Variant
	template *engine.Template
	skipped  []string
	errs     []error
	reported map[string]bool // The repetitions of a substruct have the same faults.
}

// goField is a piece of the Go type, with its name for errors.
type goField struct {
	engine.GoField
	name string
}

func (g goField) element(i int) goField {
	t := g.Type.Elem()
	return goField{engine.GoField{Offset: g.Offset + uintptr(i)*t.Size(), Type: t}, g.name}
}

func (m *matcher) fail(path string, g goField, err error) {
	if !m.reported[g.name] {
		m.reported[g.name] = true
		m.errs = append(m.errs, engine.NewFieldError(m.template.Layout, path, fmt.Errorf("the Go field %s: %w", g.name, err)))
	}
}

func (m *matcher) idle(body *layout.Body, g goField) { m.Idle[body] = append(m.Idle[body], g.GoField) }

func (m *matcher) exclude(name string) {
	has := func(l *layout.Layout) bool {
		_, ok := l.Route(name)
		return ok
	}
	l := m.template.Layout
	switch r, ok := l.Route(name); {
	case ok && slices.ContainsFunc(r.Rows[:r.Field.Body.Depth], func(row int) bool { return row != layout.Open }):
		m.errs = append(m.errs, engine.NewFieldError(l, name, fmt.Errorf("%w: a codec excludes a field from all rows; write %s", packet.ErrIndex, r.Field.Path(nil))))
	case ok:
		m.Excluded = append(m.Excluded, r.Field)
	case !slices.ContainsFunc(m.template.Versions(), has):
		m.errs = append(m.errs, engine.NewFieldError(l, name, fmt.Errorf("%w%s", packet.ErrUnknownField, suggest.Hint(name, l.Names()))))
	}
}

func (m *matcher) group(g *layout.Group, in goField) {
	if m.fields(g, in, map[string]string{}) == 0 && in.Type.NumField() > 0 && len(g.Members) > 0 {
		m.fail(g.Path(nil)+"*", in, fmt.Errorf(`%w: none of its fields has a packet:"name" tag`, packet.ErrType))
	}
}

// fields matches the fields of a struct and of those it embeds, and counts their tags.
func (m *matcher) fields(g *layout.Group, in goField, taken map[string]string) (tags int) {
	for i := range in.Type.NumField() {
		sf := in.Type.Field(i)
		field := goField{engine.GoField{Offset: in.Offset + sf.Offset, Type: sf.Type}, in.name + "." + sf.Name}
		switch text, tagged := sf.Tag.Lookup("packet"); {
		case !tagged && sf.Anonymous && sf.Type.Kind() == reflect.Struct:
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

func (m *matcher) tagged(g *layout.Group, field goField, text string, taken map[string]string) {
	t, err := parseTag(text)
	path, member := g.Path(nil)+t.key, g.Find(t.key)
	switch {
	case err != nil:
		m.fail(path, field, fmt.Errorf("%w: %w", packet.ErrMalformed, err))
	case member == nil:
		m.missing(g, field, t)
	case !t.covers(m.variant.From):
		m.idle(g.Body, field)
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
func (m *matcher) missing(g *layout.Group, field goField, t tag) {
	path := g.Path(nil) + t.key
	elsewhere := slices.ContainsFunc(m.template.Versions(), func(l *layout.Layout) bool {
		same := l.Counterpart(g)
		return same != nil && same.Find(t.key) != nil
	})
	switch {
	case !elsewhere:
		m.fail(path, field, fmt.Errorf("%w%s", packet.ErrUnknownField, suggest.Hint(t.key, g.Keys)))
	case !t.covers(m.variant.From):
	case m.template.Mode == engine.Strict:
		m.fail(path, field, packet.ErrNotInVersion)
	default:
		m.skipped = append(m.skipped, path)
	}
	m.idle(g.Body, field)
}
