// Package lower turns a layout into steps. Each construct gives the step of its own field.
// This package adds what any field can have around that: conditions, states, a Type2,
// exclusions and alternatives. None of the emulator's quirks is left after it.
package lower

import (
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Options says which program is wanted.
type Options struct {
	Decoding    bool
	FloatColors bool
	// Edits holds the options that an instance may have turned on for any of its fields.
	Edits Edit
	// Go is nil for an instance.
	Go *GoStruct
}

// Edit is a set of options that an instance has for one field in one row.
type Edit uint64

// Excluded leaves the field out.
const Excluded Edit = 1

// WriteAs returns the option that writes a number as another type.
func WriteAs(t types.DataType) Edit { return 1 << t }

// GoStruct is what is fixed when a Go type is bound.
type GoStruct struct {
	// Fields holds the primary fields whose values lie in the Go struct.
	Fields map[*layout.Field]GoField
	// Pointers holds the substructs that lie behind a pointer.
	Pointers map[*layout.Member]bool
	Flags    map[string]bool
	Excluded map[*layout.Field]bool
}

// GoField says how a Go struct holds a value.
type GoField struct {
	InString bool
	// A value counts as given if it is not nil, or else if it is a slice that is not empty.
	// Any other always does.
	NilIsAbsent, IsSlice bool
	// InPointer is set if only the pointer to a substruct around it says whether an optional value is given.
	InPointer bool
}

// Program lowers a layout.
func Program(l *layout.Layout, options Options) *step.Program {
	w := lowering{Options: options, found: map[question]map[*layout.Field]*step.Expr{}}
	w.program = &step.Program{Layout: l, Decoding: options.Decoding, Rows: make([]*step.Row, len(l.Bodies)), Facts: make([]step.Facts, len(l.Fields))}
	w.program.Stores = map[*layout.Body]int{}
	header := w.header(l)
	root := w.row(l.Root)
	root.Steps = construct.Frame(&l.Struct.Framing, header, root.Steps)
	root.Size = step.SizeOf(root.Steps)
	// An instance can be asked about any field, also in a body that is never on the wire.
	for _, body := range l.Bodies {
		w.row(body)
	}
	for i := 0; len(w.found) > 0 && i < len(l.Bodies); i++ {
		w.program.Stores[l.Bodies[i]]++ // A search asks which rows there are.
	}
	w.program.Sized = byCount(w.sizedBlocks)
	return w.program
}

// Size returns what is known of the size of a whole packet, header included.
func Size(l *layout.Layout) step.Size {
	size := Program(l, Options{Decoding: true}).Rows[0].Size
	// A caller can switch a field to its Type2, even where reading never does.
	size.Varies = size.Varies || slices.ContainsFunc(l.Fields, func(f *layout.Field) bool { return f.KeepsType != nil && !f.IsDead() })
	return size
}

type lowering struct {
	Options
	program *step.Program
	// found holds the answers for the fields that searches can find.
	found map[question]map[*layout.Field]*step.Expr
	// sizedBlocks lists those whose length a field gives, each after the ones inside it.
	sizedBlocks []sizedBlock
	// lengths lists each use of a field that gives a length.
	lengths []*layout.Field
}

// goField tells whether the Go struct holds a field's value, and how.
func (w *lowering) goField(f *layout.Field) (g GoField, held bool) {
	if w.Go != nil {
		g, held = w.Go.Fields[f.Primary]
	}
	return g, held
}

// row lowers a body once, however many arrays have its rows.
func (w *lowering) row(body *layout.Body) *step.Row {
	if w.program.Rows[body.ID] == nil {
		steps := w.nodes(nil, body.Nodes, wholeRow(body))
		w.program.Rows[body.ID] = &step.Row{Body: body, Steps: steps, Size: step.SizeOf(steps)}
	}
	return w.program.Rows[body.ID]
}

// scope is where some nodes stand: in a body, and under a condition.
type scope struct {
	body    *layout.Body
	present *step.Expr
	// chosen is the condition without the tests of whether an optional part has been given.
	chosen *step.Expr
}

func wholeRow(body *layout.Body) scope { return scope{body, step.True, step.True} }

func (s scope) under(cond *step.Expr) scope {
	return scope{s.body, step.Join(step.All, s.present, cond), step.Join(step.All, s.chosen, cond)}
}

// nodes appends the steps of some nodes. Neighbours with the same condition share one test.
func (w *lowering) nodes(steps []step.Step, nodes []layout.Node, in scope) []step.Step {
	for len(nodes) > 0 {
		n, cond := 1, nodes[0].If
		for n < len(nodes) && nodes[n].If.Equal(cond) && !isUnstable(cond) {
			n++
		}
		if cond == layout.Always {
			steps = w.content(steps, nodes[:n], in)
		} else {
			steps = w.guarded(steps, cond, nodes[:n], in)
		}
		nodes = nodes[n:]
	}
	return steps
}

// isUnstable reports whether reading the fields under a condition may change it.
func isUnstable(c *layout.Cond) bool {
	if c.Ref != nil {
		return c.Ref.Field == nil || c.Ref.Field.Early || len(c.Ref.Field.Alternatives) > 0
	}
	return slices.ContainsFunc(c.Args, isUnstable)
}

func (w *lowering) guarded(steps []step.Step, cond *layout.Cond, nodes []layout.Node, in scope) []step.Step {
	var size step.Size // of the content, which is not known until after its condition
	remaining := w.givenRemainder
	if w.Decoding {
		remaining = func(c *layout.Cond) *step.Expr { return bytesLeft(c, &size) }
	}
	holds := w.cond(cond, remaining)
	inner := in.under(holds)
	if cond.Op == layout.Announced || cond.Find(layout.Remaining) != nil {
		inner.chosen = in.chosen
	}
	then, otherwise := w.content(nil, nodes, inner), w.clear(nodes)
	if cond.Op == layout.Announced && cond.Part.Adjacent && w.Decoding && w.Go == nil {
		then = append(then, &step.Set{State: partState(cond.Part)})
	}
	if test := cond.Find(layout.Remaining); test != nil {
		size = step.SizeOf(then)
		if !w.Decoding {
			otherwise = w.gap(cond, test, nodes, &size)
		} else if w.Go == nil {
			then = append(then, &step.Set{State: partState(test.Part)})
		}
	}
	return step.Branch(steps, holds, then, otherwise)
}

// gap returns the steps for a part that is absent, which may be only for not being given.
func (w *lowering) gap(cond, test *layout.Cond, nodes []layout.Node, size *step.Size) []step.Step {
	fields := fieldsOf(nil, nodes)
	if len(fields) == 0 {
		return nil
	}
	gap := &step.Gap{Name: fields[0], Present: bytesLeft(test, size)}
	if !test.WhenGiven {
		gap.Present = step.Negate(gap.Present)
	}
	ifGiven := w.cond(cond, func(c *layout.Cond) *step.Expr { return step.Truth(c.WhenGiven) })
	return step.Branch(nil, ifGiven, []step.Step{gap}, nil)
}

func fieldsOf(fields []*layout.Field, nodes []layout.Node) []*layout.Field {
	for _, node := range nodes {
		if node.Field != nil {
			fields = append(fields, node.Field)
		}
		fields = fieldsOf(fields, node.Nodes)
	}
	return fields
}

// clear returns the steps for nodes that a packet lacks, when it is read into a used Go value.
func (w *lowering) clear(nodes []layout.Node) []step.Step {
	if w.Go == nil || !w.Decoding {
		return nil
	}
	var absent step.Clear
	w.addAbsent(&absent, nodes)
	if len(absent.Fields)+len(absent.Substructs) == 0 {
		return nil
	}
	return []step.Step{&absent}
}

func (w *lowering) addAbsent(absent *step.Clear, nodes []layout.Node) {
	for _, node := range nodes {
		switch f := node.Field; {
		case w.Go.Pointers[node.Substruct]:
			absent.Substructs = append(absent.Substructs, node.Substruct)
		case f == nil:
			w.addAbsent(absent, node.Nodes)
		default:
			if _, held := w.goField(f); held && !ClearsFirst(f.Primary) {
				absent.Fields = append(absent.Fields, f)
			}
		}
	}
}

// ClearsFirst reports whether a Go field must get its initial value before its row is read.
// Any other gets it only when it turns out to be absent.
func ClearsFirst(f *layout.Field) bool { return f.Early || len(f.Alternatives) > 0 }

// content appends the steps of nodes whose own conditions hold.
func (w *lowering) content(steps []step.Step, nodes []layout.Node, in scope) []step.Step {
	for _, node := range nodes {
		switch {
		case node.Field != nil:
			steps = w.field(steps, node.Field, in)
		case node.Block != nil:
			steps = append(steps, w.block(node, in))
		case node.Tail != nil && w.Decoding:
			steps = w.tail(steps, node, in)
		case node.NoCase:
			steps = w.noCase(steps, node.If)
		default:
			steps = w.nodes(w.enter(steps, node, in), node.Nodes, in)
		}
	}
	return steps
}

// enter appends what is due at the start of a substruct or a case.
func (w *lowering) enter(steps []step.Step, node layout.Node, in scope) []step.Step {
	switch {
	case node.Case != nil && w.program.Cases == nil:
		w.program.Cases = map[*layout.Case]*step.Expr{node.Case: in.chosen}
	case node.Case != nil:
		w.program.Cases[node.Case] = in.chosen
	case w.Decoding && w.Go != nil && w.Go.Pointers[node.Substruct]:
		return append(steps, &step.Enter{Ref: step.Ref{Substruct: node.Substruct}})
	}
	return steps
}

// tail appends the steps that read nodes in which the input may end.
func (w *lowering) tail(steps []step.Step, node layout.Node, in scope) []step.Step {
	tail := &step.Tail{Steps: w.nodes(nil, node.Nodes, in)}
	if w.Go == nil {
		tail.Mark = node.Tail
	}
	return append(append(steps, w.clear(node.Nodes)...), tail)
}

// noCase appends the step for a value that no case lists. The condition is that of all cases, negated.
func (w *lowering) noCase(steps []step.Step, cond *layout.Cond) []step.Step {
	test := cond.Find(layout.Compare)
	if test == nil {
		return steps // No case can hold, which has a warning.
	}
	f := test.Ref.Field
	return append(steps, &step.NoCase{Value: step.Value{Name: f, Ref: refTo(f, f.Type)}, Mask: test.Expr.Mask})
}
