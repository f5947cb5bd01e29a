package agreement

import (
	"reflect"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	store "git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// source gives the values of a packet.
type source interface {
	value(at spot, like any) any
	isGiven(at spot) bool // asked of optional fields
}

// walker visits the fields of a layout in wire order, each with its Go field.
type walker struct {
	version types.Version
	field   func(at spot, v value)
	array   func(at spot, v value) (rows int)
}

func (w *walker) group(g *layout.Group, rows []int, in value) {
	for _, m := range g.Members {
		v := in.field(m.Key, w.version)
		for i, rep := range m.Reps {
			w.group(rep, rows, v.nth(i))
		}
		for i, f := range m.Fields {
			switch at := (spot{Field: f, rows: rows}); {
			case f.Storage == layout.InTexts:
				w.field(at, v.nth(i))
			case !f.IsArray():
				w.field(at, v)
			case f.HasRows() && f.Rows.Array == f:
				for row := range w.array(at, v) {
					w.group(f.Rows.Group, append(slices.Clip(rows), row), v.nth(row))
				}
			}
		}
	}
}

// eachElement visits the elements of a field, or once the string that holds its chars.
// A pointer is first given a zero value to point at.
func eachElement(at spot, v value, visit func(at spot, v reflect.Value, like any)) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v.Value = v.Elem()
	}
	if v.Kind() == reflect.String {
		visit(at, v.Value, "")
		return
	}
	for at.element = range at.Elements {
		visit(at, v.nth(at.element).Value, like(at.Field))
	}
}

// filler gives the same values to a Go struct and to instances. What the Go type
// leaves out is not set on the instances either.
type filler struct {
	source
	ways   []way
	oracle *packet.PacketStruct // that of one way: it tells what the values so far imply
	counts map[countKey]bool    // those that have their value
	duals  []func()
	// tidy zeroes absent counts and absent fields that conditions test. Otherwise a reader,
	// which never sees them, may take another path than the writer.
	tidy bool
}

type countKey struct {
	field *layout.Field
	rows  layout.RowPath
}

func keyOf(f *layout.Field, rows []int) countKey {
	key := countKey{field: f}
	copy(key.rows[:], rows[:f.Body.Depth])
	return key
}

func (f *filler) fill(version types.Version, v value) {
	w := walker{version, f.field, f.array}
	w.group(instance(f.oracle).Layout().Root.Group, nil, v)
	for _, dual := range f.duals {
		dual()
	}
}

func (f *filler) set(at spot, x any) {
	for _, w := range f.ways {
		w.set(at, x)
	}
}

// hides reports whether a tidy filler must leave a field zero.
func (f *filler) hides(field *layout.Field, rows []int) bool {
	return f.tidy && !instance(f.oracle).Present(field, rows)
}

func (f *filler) field(at spot, v value) {
	isCounted := f.counts[keyOf(at.Field, at.rows)]
	switch {
	case at.Type.IsFloat() && at.KeepsType != nil:
		f.duals = append(f.duals, func() { f.dual(at, v) })
	case !v.IsValid() || isCounted:
		// A count keeps its scribble, since the array before it has the say.
	case at.Def.Constant:
		v.SetZero()
	case at.Optional && !f.isGiven(at):
		v.SetZero()
	default:
		eachElement(at, v, func(at spot, v reflect.Value, like any) {
			x := f.value(at, like)
			if (at.Tested || len(at.Counts) > 0) && f.hides(at.Field, at.rows) {
				x = like
			}
			if b, ok := x.([]byte); !ok || len(b) > 0 || !at.Optional { // An empty slice is absent.
				f.set(at, x)
			}
			set(v, x)
		})
		if len(at.Counts) > 0 {
			f.counts[keyOf(at.Field, at.rows)] = true
		}
	}
}

// dual gives a field with a Type2 the type that its selector picks, as a codec does.
func (f *filler) dual(at spot, v value) {
	switches := !instance(f.oracle).KeepsType(at.Field, at.rows)
	if !v.IsValid() {
		if switches {
			f.set(at, type2{uint64(0)})
		}
		return
	}
	eachElement(at, v, func(at spot, v reflect.Value, like any) {
		if !switches {
			x := f.value(at, like)
			f.set(at, x)
			set(v, x)
			return
		}
		x := f.value(at, type2{})
		f.set(at, type2{x})
		set(v, x)
	})
}

func (f *filler) array(at spot, v value) int {
	n := f.length(at, v.IsValid(), instance(f.oracle))
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for row := range n {
			scribble(v.Index(row))
		}
	}
	return n
}

// length sizes an array on the instances, and returns its number of rows.
func (f *filler) length(at spot, bound bool, in *store.Instance) int {
	if at.Optional && (!bound || !f.isGiven(at)) {
		return 0
	}
	count, path := in.CountOf(at.Field, at.rows)
	n, isFree := 0, !at.IsCounted() && at.Def.Rows.Kind != schema.FixedCount
	if count != nil {
		isFree = !f.counts[keyOf(count, path[:])] && !count.Def.Constant
	}
	if isFree && bound && (count == nil || !f.hides(count, path[:count.Body.Depth])) {
		n = int(f.value(at, length(0)).(length))
	} else {
		n = int(in.Count(at.Field, at.rows).Bits)
	}
	trial := f.oracle
	if isFree && count != nil && len(at.Guards) > 0 {
		trial = trial.Clone()
		names{trial}.set(at, length(n))
	}
	if at.Def.Rows.Kind != schema.FixedCount && !at.Optional && !instance(trial).Present(at.Field, at.rows) {
		return 0 // An absent array leaves its count alone.
	}
	if count != nil && bound {
		f.counts[keyOf(count, path[:])] = true
	}
	if n > 0 || isFree && bound && !at.Optional {
		f.set(at, length(n))
	}
	return n
}

// reader is the source whose values are those of a loaded packet.
type reader struct {
	way
	loaded *packet.PacketStruct
	errs   []error
}

func (r *reader) value(at spot, like any) any {
	if _, ok := like.(type2); ok {
		like = float64(0)
	}
	x, err := r.get(at, like)
	if err != nil {
		r.errs = append(r.errs, err)
	}
	return x
}

func (r *reader) isGiven(at spot) bool {
	present, err := r.loaded.IsPresent(at.Path(at.rows))
	if err != nil {
		r.errs = append(r.errs, err)
	}
	return present
}

// copyTo fills a zero Go value as decoding should.
func (r *reader) copyTo(version types.Version, v value) {
	w := walker{version: version}
	w.field = func(at spot, v value) {
		switch {
		case !v.IsValid(), v.Kind() == reflect.Pointer && !r.isGiven(at):
		default:
			eachElement(at, v, func(at spot, v reflect.Value, like any) { set(v, r.value(at, like)) })
		}
	}
	w.array = func(at spot, v value) int {
		if !v.IsValid() || !r.isGiven(at) {
			return 0
		}
		n := int(r.value(at, length(0)).(length))
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		return n
	}
	w.group(instance(r.loaded).Layout().Root.Group, nil, v)
}
