package lower

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file lowers the numbers that are computed when writing, and that reading only looks at:
// announcers, and the Prefix of an array. It also has the fields of a frame's header.

var wasSet = &step.Expr{Op: step.WasSet}

// announcer appends the steps of a number that says whether a part, or another row, follows.
func (w *lowering) announcer(steps []step.Step, f *layout.Field) []step.Step {
	def, part := *f.Def, f.Announces
	if def.Type == types.DataStructBool {
		def.Type = types.DataStructInt8 // so that reading sees, and refuses, a value above 1
	}
	site := construct.Site{Def: &def, Type: def.Type, Value: step.Value{Name: f}}
	if !w.Decoding {
		says := &step.Expr{Op: step.MoreRows}
		if part != nil {
			says = w.given(part)
		}
		write := func(bit uint64) []step.Step {
			site.Only = &step.Constant{Value: number.Uint(bit)}
			return []step.Step{construct.Lower(&site)}
		}
		return step.Branch(steps, says, write(1), append(write(0), missingMarker(f)...))
	}
	site.Keep, site.Value.Format = true, number.FormatOf(types.DataStructBool, 0)
	steps = append(steps, construct.Lower(&site))
	switch {
	case part == nil:
		return step.Branch(steps, wasSet, nil, []step.Step{&step.LastRow{}})
	case part.Adjacent:
		return steps
	}
	w.program.Stores[f.Body]++
	return step.Branch(steps, wasSet, []step.Step{&step.Set{State: partState(part)}}, nil)
}

// announced returns the condition that a part with an announcer is there.
func (w *lowering) announced(part *layout.Part) *step.Expr {
	switch {
	case w.Decoding && part.Adjacent:
		return wasSet
	case w.Decoding:
		return isOn(partState(part))
	case part.Adjacent:
		return w.given(part)
	}
	return step.Join(step.All, w.program.Facts[part.Announcer.ID].Present, w.given(part))
}

// missingMarker returns the steps for where a field writes no marker, if it has one.
func missingMarker(f *layout.Field) []step.Step {
	if f.Def.Lookahead == nil {
		return nil
	}
	return []step.Step{&step.Gap{Name: f, Marker: construct.MarkerBytes(f.Def)}}
}

// prefix appends the step of the count in front of an array, and returns what that counts.
func (w *lowering) prefix(steps []step.Step, array *layout.Field) ([]step.Step, *step.Expr) {
	form := array.Def.Text.Count()
	n := step.Numbers{Value: step.Value{Name: layout.Framing{Field: array, Suffix: "(count)"}}, Count: 1}
	count := &step.Expr{Op: step.Load, Ref: step.Ref{Field: array, Length: true}}
	if w.Decoding {
		count = &step.Expr{Op: step.Last, Ref: step.Ref{Format: number.FormatOf(form.Type, 0)}}
	}
	n.Ref, n.Keep = count.Ref, w.Decoding
	return append(steps, construct.Integer(form, n)), count
}

// header returns the steps of each part of the header that is a field.
func (w *lowering) header(l *layout.Layout) [][]step.Step {
	parts := make([][]step.Step, len(l.Header))
	for i, nodes := range l.Header {
		parts[i] = w.nodes(nil, nodes, wholeRow(l.Root))
		switch {
		case nodes == nil || nodes[0].Field.Def.Role != schema.Opcode:
		case w.Decoding:
			parts[i] = append(parts[i], checkOpcode(nodes[0].Field, l.Struct.Framing.Opcodes)...)
		default:
			parts[i] = append(checkOpcode(nodes[0].Field, l.Struct.Framing.Opcodes), parts[i]...)
		}
	}
	return parts
}

// checkOpcode returns the steps that refuse a field which holds none of some opcodes.
func checkOpcode(f *layout.Field, opcodes []uint32) []step.Step {
	ref := refTo(f, f.Type)
	var ranges []*step.Expr
	for _, opcode := range slices.Sorted(slices.Values(opcodes)) {
		v := number.Uint(uint64(opcode))
		if n := len(ranges); n > 0 && ranges[n-1].Test.High.Bits+1 == v.Bits {
			ranges[n-1].Test.High = v
		} else {
			ranges = append(ranges, &step.Expr{Op: step.First, Ref: ref, Test: number.Between(v, v)})
		}
	}
	refusal := &step.NoCase{Value: step.Value{Name: f, Ref: ref}, Why: " among the opcodes of the struct"}
	return step.Branch(nil, step.Join(step.Any, ranges...), nil, []step.Step{refusal})
}
