package gobind

import (
	"errors"
	"fmt"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func mismatch(t reflect.Type, want string) error {
	return fmt.Errorf("it is of type %v; want %s", t, want)
}

func (m *matcher) member(member *layout.Member, g goPart) error {
	body := member.Group.Body
	switch {
	case len(member.Reps) == 1 && g.typ.Kind() == reflect.Pointer && g.typ.Elem().Kind() == reflect.Struct:
		t := g.typ.Elem()
		pointer := &goPointer{g, &interp.Location{Offset: g.offset, Pointee: t, IfNil: reflect.New(t).UnsafePointer(), Via: g.behind()}, member}
		m.pointers = append(m.pointers, pointer)
		m.group(member.Reps[0], goPart{typ: t, name: g.name, via: pointer, selector: g.selector})
		return nil
	case len(member.Reps) > 0:
		return m.each(body, g, len(member.Reps), func(i int, g goPart) error {
			if g.typ.Kind() != reflect.Struct {
				return mismatch(g.typ, "a struct for a substruct")
			}
			m.group(member.Reps[i], g)
			return nil
		})
	case member.Fields[0].IsArray():
		return m.array(member.Fields[0], g)
	case member.Fields[0].Storage == layout.InTexts:
		return m.each(body, g, len(member.Fields), func(i int, g goPart) error { return m.single(member.Fields[i], g) })
	}
	return m.single(member.Fields[0], g)
}

// each matches n things with the first n elements of a Go array, or one with g itself.
func (m *matcher) each(body *layout.Body, g goPart, n int, match func(int, goPart) error) error {
	if g.typ.Kind() != reflect.Array && n == 1 {
		return match(0, g)
	}
	err := m.trim(body, g, n)
	for i := 0; err == nil && i < n; i++ {
		err = match(i, g.element(i))
	}
	return err
}

// trim checks that g is an array of at least n. The rest is for other versions.
func (m *matcher) trim(body *layout.Body, g goPart, n int) error {
	if g.typ.Kind() != reflect.Array || g.typ.Len() < n {
		return mismatch(g.typ, fmt.Sprintf("an array of at least %d", n))
	}
	if rest := g.typ.Len() - n; rest > 0 {
		tail := g.element(n)
		tail.typ, tail.selector, tail.from = reflect.ArrayOf(rest, tail.typ), g.selector, n
		m.addIdle(body, tail)
	}
	return nil
}

func (m *matcher) array(f *layout.Field, g goPart) error {
	kind := g.typ.Kind()
	fixed := f.Def.Rows.Kind == schema.FixedCount && kind == reflect.Array
	switch {
	case kind != reflect.Slice && !fixed && f.Element() != nil:
		return mismatch(g.typ, "a slice for a list")
	case kind != reflect.Slice && !fixed || g.typ.Elem().Kind() != reflect.Struct && f.Element() == nil:
		return mismatch(g.typ, "a slice of structs for an array")
	case !f.HasRows():
		m.addIdle(f.Body, g)
		m.skipped = append(m.skipped, f.Path(nil))
		return nil
	case fixed && g.isOptional(f):
		return mismatch(g.typ, "a slice for an optional array")
	case fixed:
		if err := m.trim(f.Body, g, f.Def.Rows.Fixed); err != nil {
			return err
		}
		g.typ = reflect.ArrayOf(f.Def.Rows.Fixed, g.typ.Elem())
	}
	if _, taken := m.parts[f.Rows.Array]; taken {
		return errors.New("two arrays of this name share their rows, so bind only one")
	}
	m.parts[f.Rows.Array] = g
	row := goPart{typ: g.typ.Elem(), name: g.name + "[]"}
	if element := f.Element(); element != nil {
		return m.member(element, row)
	}
	m.group(f.Rows.Group, row)
	return nil
}

func (m *matcher) single(f *layout.Field, g goPart) error {
	t, isPointer := g.typ, g.typ.Kind() == reflect.Pointer
	if isPointer {
		t = t.Elem()
	}
	var err error
	switch {
	case g.isOptional(f) && !isPointer && f.Storage != layout.InSlots && f.Group != f.Body.Group && f.IsOptionalOnlyAs(f.Group.Member):
		err = mismatch(t, "a pointer, or a pointer to the substruct around it, because that is optional")
	case g.isOptional(f) && !isPointer && f.Storage != layout.InSlots:
		err = mismatch(t, "a pointer, because the field is optional")
	case f.Storage == layout.InSlots:
		if t.Kind() != reflect.Slice || t.Elem().Kind() != reflect.Uint8 {
			err = mismatch(t, "[]byte")
		}
	case t.Kind() == reflect.String && (f.Storage == layout.InTexts || isChars(f)):
	case f.Storage == layout.InTexts:
		err = mismatch(t, "a string")
	case t.Kind() == reflect.Array && isPointer && t.Len() == f.Elements:
		err = checkElement(f, t.Elem())
	case t.Kind() == reflect.Array || f.Elements > 1:
		err = m.trim(f.Body, g, f.Elements)
		if err == nil {
			g.typ, err = reflect.ArrayOf(f.Elements, t.Elem()), checkElement(f, t.Elem())
		}
	default:
		err = checkElement(f, t)
	}
	if err == nil {
		m.parts[f] = g
	}
	return err
}

func isChars(f *layout.Field) bool {
	return f.Type == types.DataStructChar && f.KeepsType == nil && !f.Def.Constant && len(f.Counts) == 0
}

func checkElement(f *layout.Field, t reflect.Type) error {
	var composite reflect.Type
	switch f.Type {
	case types.DataStructColor:
		composite = reflect.TypeFor[types.Color]()
	case types.DataStructEquipment:
		composite = reflect.TypeFor[types.Equipment]()
	default:
		return checkNumber(f, t)
	}
	if t.Kind() != reflect.Struct || !t.ConvertibleTo(composite) {
		return mismatch(t, composite.String())
	}
	return nil
}

func checkNumber(f *layout.Field, t reflect.Type) error {
	have, isNumber := GoFormat(t)
	if t.Kind() == reflect.Int || t.Kind() == reflect.Uint {
		have.Bits = 64 // so that a type binds on every target or on none
	}
	want := f.Def.Format()
	for _, alternative := range f.Alternatives {
		want.Bits = max(want.Bits, alternative.Def.Format().Bits)
	}
	if f.KeepsType == layout.Never && !have.IsFloat() {
		want = number.FormatOf(f.Def.Type2, 0)
	}
	switch {
	case want.IsFloat() && (!isNumber || !have.IsFloat() || have.Bits < want.Bits):
		return mismatch(t, fmt.Sprintf("a float of at least %d bits for %v", want.Bits, f.Type))
	case want.IsFloat(), have.Kind == number.Bool && len(f.Counts) == 0:
		return nil
	case !isNumber || have.IsFloat() || have.Bits < want.Bits:
		return mismatch(t, fmt.Sprintf("an integer of at least %d bits for %v", want.Bits, f.Type))
	}
	return nil
}
