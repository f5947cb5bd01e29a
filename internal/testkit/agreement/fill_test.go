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
	isGiven(at spot) bool                      // asked of optional fields
	isThere(m *layout.Member, rows []int) bool // asked of optional substructs
}

// walker visits the fields of a layout in wire order, each with its Go field.
type walker struct {
	version types.Version
	field   func(at spot, v value)
	array   func(at spot, v value) (rows int)
	// isThere reports whether the pointer to a substruct is to be filled, or else nil.
	isThere func(m *layout.Member, rows []int) bool
}

func (w *walker) group(g *layout.Group, rows []int, in value, pointer *layout.Member) {
	for _, m := range g.Members {
		v := in.field(m.Key, w.version)
		for i, rep := range m.Reps {
			switch {
			case v.Kind() != reflect.Pointer:
				w.group(rep, rows, v.nth(i), pointer)
			case w.isThere(m, rows):
				if v.IsNil() {
					v.Set(reflect.New(v.Type().Elem()))
				}
				w.group(rep, rows, value{v.Elem(), v.of}, m)
			default:
				v.SetZero()
			}
		}
		for i, f := range m.Fields {
			switch at := (spot{Field: f, rows: rows, pointer: pointer}); {
			case f.Storage == layout.InTexts:
				w.field(at, v.nth(i))
			case !f.IsArray():
				w.field(at, v)
			case f.HasRows() && f.Rows.Array == f:
				for row := range w.array(at, v) {
					w.group(f.Rows.Group, append(slices.Clip(rows), row), v.nth(row), nil)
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
	w := walker{version, f.field, f.array, f.substruct}
	w.group(instance(f.oracle).Layout().Root.Group, nil, v, nil)
	for _, dual := range f.duals {
		dual()
	}
}

func (f *filler) set(at spot, x any) {
	for _, w := range f.ways {
		w.set(at, x)
	}
}

// substruct gives the instances a substruct or none, even if the Go type has none of its fields.
func (f *filler) substruct(m *layout.Member, rows []int) bool {
	isThere := f.isThere(m, rows)
	for i := 0; isThere && i < len(f.ways); i++ {
		_ = f.ways[i].instance().Announce(m, rows) // A row that cannot be had is the error of its array too.
	}
	return isThere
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
	case at.Def.Constant, at.isOptional() && !f.isGiven(at):
		v.SetZero()
	default:
		eachElement(at, v, func(at spot, v reflect.Value, like any) {
			x := f.value(at, like)
			if (at.Tested || len(at.Counts) > 0) && !at.isOptional() && !at.countsFromAbove() && f.hides(at.Field, at.rows) {
				x = like
			}
			if b, ok := x.([]byte); ok && len(b) == 0 && !at.canBeEmpty() {
				v.SetZero()
				return
			}
			f.set(at, x)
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
		if switches && (!at.Optional || instance(f.oracle).Present(at.Field, at.rows)) {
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
	// An array in a part that has been given is there anyway.
	if at.isOptional() && (!v.IsValid() || !f.isGiven(at)) && !instance(f.oracle).Present(at.Field, at.rows) {
		if v.IsValid() {
			v.SetZero()
		}
		return 0
	}
	n := f.length(at, v.IsValid(), instance(f.oracle))
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for row := range n {
			scribble(v.Index(row))
		}
		if n == 0 && !at.canBeEmpty() {
			v.SetZero()
		}
	}
	return n
}

// length sizes an array on the instances, and returns its number of rows.
func (f *filler) length(at spot, bound bool, in *store.Instance) int {
	count, path := in.CountOf(at.Field, at.rows)
	kind := at.Def.Rows.Kind
	n, isFree := 0, !at.IsCounted() && kind != schema.FixedCount && kind != schema.OnesCount
	if count != nil {
		isFree = !f.counts[keyOf(count, path[:])] && !count.Def.Constant
	}
	if kind == schema.OnesCount && !bound {
		return 0 // No way makes up its rows.
	}
	if isFree && bound && (count == nil || !f.hides(count, path[:count.Body.Depth])) {
		n = int(f.value(at, length(0)).(length))
	} else {
		n = max(int(in.Count(at.Field, at.rows).Bits), 0)
	}
	trial := f.oracle
	if isFree && count != nil && len(at.Guards) > 0 && (n > 0 || at.CountAdd == 0) { // An empty slice raises no count.
		trial = trial.Clone()
		names{trial}.set(at, length(n))
	}
	if kind != schema.FixedCount && !at.isOptional() && !instance(trial).Present(at.Field, at.rows) {
		return 0 // An absent array leaves its count alone.
	}
	if count != nil && bound {
		f.counts[keyOf(count, path[:])] = true
	}
	if n > 0 || (isFree || at.isOptional()) && bound && at.canBeEmpty() {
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

func (r *reader) isThere(m *layout.Member, rows []int) bool {
	return slices.ContainsFunc(m.Reps[0].Members, func(m *layout.Member) bool {
		if len(m.Reps) > 0 {
			return r.isThere(m, rows)
		}
		return r.isGiven(spot{Field: m.Fields[0], rows: rows})
	})
}

// lacks reports whether the input ended before a field. Its Go field then has the default of the first alternative.
func (r *reader) lacks(at spot) bool {
	return slices.ContainsFunc(at.WithAlternatives(), func(f *layout.Field) bool { return instance(r.loaded).WasMissing(f, at.rows) }) && !r.isGiven(at)
}

// copyTo fills a zero Go value as decoding should.
func (r *reader) copyTo(version types.Version, v value) {
	w := walker{version: version, isThere: r.isThere}
	w.field = func(at spot, v value) {
		switch {
		case !v.IsValid(), v.Kind() == reflect.Pointer && !r.isGiven(at):
		case at.Alternatives != nil && at.Type.IsInteger() && at.Elements == 1 && r.lacks(at):
			set(v.Value, at.Format.Load(at.Initial()).Bits)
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
	w.group(instance(r.loaded).Layout().Root.Group, nil, v, nil)
}
