package lower

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// field appends the steps of a field whose conditions hold.
func (w *lowering) field(steps []step.Step, f *layout.Field, in scope) []step.Step {
	included := step.Negate(w.edited(f, Excluded))
	if w.Go != nil {
		included = step.Truth(!w.Go.Excluded[f.Primary])
	}
	w.noteLength(f)
	facts := &w.program.Facts[f.ID]
	facts.Present, facts.Included = in.under(included).present, included
	if included == step.True {
		return w.included(steps, f)
	}
	return step.Branch(steps, included, w.included(nil, f), w.clear([]layout.Node{{Field: f}}))
}

// edited returns the condition that an instance has an option for a field.
func (w *lowering) edited(f *layout.Field, option Edit) *step.Expr {
	if w.Edits&option == 0 {
		return step.False
	}
	return &step.Expr{Op: step.Option, Ref: step.Ref{Field: f.Primary}, Number: number.Uint(uint64(option))}
}

func (w *lowering) included(steps []step.Step, f *layout.Field) []step.Step {
	switch {
	case f.IsArray():
		steps = w.array(steps, f)
	case f.Def.Announces != "":
		steps = w.announcer(steps, f)
	case w.Decoding:
		steps = w.read(steps, f)
	default:
		steps = w.write(steps, f)
	}
	if w.Decoding && w.Go == nil && f.Primary.TracksGiven() {
		steps = append(steps, &step.Set{State: stateOf(f, layout.Given)})
	}
	return steps
}

func (w *lowering) array(steps []step.Step, f *layout.Field) []step.Step {
	count := w.count(f)
	w.program.Facts[f.ID].Count = count
	// Reading sizes even an array that cannot have rows, and name lookups can tell.
	if f.Rows == nil || !f.HasRows() && !w.Decoding {
		return steps
	}
	if f.Def.Rows.Kind == schema.PrefixCount {
		steps, count = w.prefix(steps, f)
	}
	loop := construct.Lower(&construct.Site{Def: f.Def, Type: f.Type, Decoding: w.Decoding, Array: f, Row: w.row(f.Rows), Count: w.behind(steps, count)})
	w.program.Facts[f.ID].Loop = loop.(*step.Loop)
	return append(steps, loop)
}

// behind lets a loop take its count straight from the input, if the count is the last of the
// steps before it and is stored for that loop alone.
func (w *lowering) behind(steps []step.Step, count *step.Expr) *step.Expr {
	f := count.Field
	if count.Op != step.Load || !w.isBeside(f) || f.Tested || f.Early || len(f.Counts) > 1 || len(steps) == 0 {
		return count
	}
	move, ok := steps[len(steps)-1].(*step.Move)
	if !ok || move.Field != f || move.Count > 1 {
		return count
	}
	move.Field = nil
	w.program.Stores[f.Body]--
	return &step.Expr{Op: step.Behind, Ref: step.Ref{Format: move.Wire}, Test: count.Test, Add: count.Add}
}

// isBeside reports whether a field is being read for a Go struct that has no room for it.
func (w *lowering) isBeside(f *layout.Field) bool {
	_, held := w.goField(f)
	return w.Decoding && w.Go != nil && !held
}

// as returns the step of a field while it has type t.
func (w *lowering) as(f *layout.Field, t types.DataType, ref step.Ref) step.Step {
	if t == f.Def.Type2 {
		if err := construct.CheckSwitch(f.Def); err != nil {
			return refuse(f, err)
		}
	}
	g, _ := w.goField(f)
	site := &construct.Site{
		Def: f.Def, Type: t, Value: step.Value{Name: f, Ref: ref},
		Decoding: w.Decoding, FloatColors: w.FloatColors, InString: g.InString && f.Type == types.DataStructChar,
	}
	if f.Extent == nil {
		return construct.Lower(site)
	}
	return w.sized(site, step.Sized{Extent: f.Extent, Present: w.program.Facts[f.ID].Present, Given: &step.Expr{Op: step.NotEmpty, Ref: ref}}, nil)
}

func refuse(f *layout.Field, err error) step.Step {
	return &step.Call{Value: step.Value{Name: f}, Rule: step.Refusal{Err: err}}
}

// refTo refers to the value of a field while it has type t.
func refTo(f *layout.Field, t types.DataType) step.Ref {
	if f.Storage == layout.Nowhere {
		return step.Ref{}
	}
	return step.Ref{Field: f.Primary, Format: f.FormatAs(t)}
}

func defaultOf(f *layout.Field) step.Ref { return step.Ref{Field: f, Format: f.Format, Default: true} }

func (w *lowering) keepsType(f *layout.Field) *step.Expr {
	facts := &w.program.Facts[f.ID]
	if facts.KeepsType == nil {
		facts.KeepsType = w.cond(f.KeepsType, nil)
	}
	return facts.KeepsType
}

// read appends the steps that read a field, as the type that its selector picks.
func (w *lowering) read(steps []step.Step, f *layout.Field) []step.Step {
	if f.KeepsType == nil {
		return w.readAs(steps, f, f.Type)
	}
	return step.Branch(steps, w.keepsType(f), w.readAs(nil, f, f.Type), w.readAs(nil, f, f.Def.Type2))
}

func (w *lowering) readAs(steps []step.Step, f *layout.Field, t types.DataType) []step.Step {
	ref, p := refTo(f, t), f.Primary
	if w.isBeside(f) && !p.Tested && !p.Early && len(p.Counts) == 0 {
		return append(steps, w.as(f, t, step.Ref{})) // Nothing looks at the value.
	}
	storesMark := p.MarkTested && w.storesMark(p)
	if w.isBeside(f) || storesMark {
		w.program.Stores[f.Body]++
	}
	// A Type2 that is refused must leave the field with the type that its memory has room for.
	if _, held := w.goField(f); !held && t != f.Type && construct.CheckSwitch(f.Def) == nil {
		steps = append(steps, &step.Set{State: stateOf(f, layout.Switched)})
	}
	steps = append(steps, w.as(f, t, ref))
	if storesMark {
		steps = step.Branch(steps, marks(ref, t), []step.Step{&step.Set{State: stateOf(f, layout.Marked)}}, nil)
	}
	return steps
}

// write appends the steps that write a field.
func (w *lowering) write(steps []step.Step, f *layout.Field) []step.Step {
	if _, held := w.goField(f); held && f.Def.Constant {
		steps = w.checkConstant(steps, f)
	}
	if f.Def.Lookahead != nil {
		steps = step.Branch(steps, w.compare(f.Primary, &schema.Expr{Op: schema.IsSet}), nil, missingMarker(f))
	}
	if f.KeepsType == nil && !f.HasOwnDefault() && w.Edits <= Excluded {
		return append(steps, w.as(f, f.Type, refTo(f, f.Type)))
	}
	own := []step.Step{w.as(f, f.Type, refTo(f, f.Type))}
	if f.HasOwnDefault() {
		own = step.Branch(nil, w.hasValue(f), own, []step.Step{w.as(f, f.Type, defaultOf(f))})
	}
	if f.KeepsType != nil {
		// An instance is written as the type that it was switched to. A Go struct follows the selector.
		switched := step.Negate(w.keepsType(f))
		if w.Go == nil {
			switched = isOn(stateOf(f, layout.Switched))
		}
		own = step.Branch(nil, switched, []step.Step{w.as(f, f.Def.Type2, refTo(f, f.Def.Type2))}, own)
	}
	for t := range construct.Types {
		if w.Edits&WriteAs(t) != 0 && f.Member != nil && construct.CheckWriteAs(f, t) == nil {
			own = step.Branch(nil, w.edited(f, WriteAs(t)), []step.Step{w.as(f, t, refTo(f, t))}, own)
		}
	}
	return append(steps, own...)
}

// checkConstant appends the steps that refuse a Go field which holds neither its constant nor zero.
func (w *lowering) checkConstant(steps []step.Step, f *layout.Field) []step.Step {
	want, ref := construct.Only(f.Def).Value, refTo(f, f.Type)
	differs := step.Join(step.All,
		&step.Expr{Op: step.First, Ref: ref, Test: number.NotZero},
		&step.Expr{Op: step.First, Ref: ref, Test: number.Between(want, want).Not()})
	return step.Branch(steps, differs, []step.Step{refuse(f, fmt.Errorf("%w: the field is always %v", buffer.ErrRange, want))}, nil)
}
