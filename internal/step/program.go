package step

import "git.sharkk.net/eq2go/packetstruct/internal/compile/layout"

// Program is a layout that has been lowered for one direction.
type Program struct {
	Layout   *layout.Layout
	Decoding bool
	// Rows holds the steps of each body, by its ID.
	Rows []*Row
	// Facts holds, by field ID, what can be asked about a field outside a run.
	Facts []Facts
}

// Facts holds the expressions by which a program decides about one field.
type Facts struct {
	// Present holds if the field is on the wire whenever its row is. That needs it to be Included.
	Present, Included *Expr
	// KeepsType holds if a field with a Type2 is to be read as its first type.
	KeepsType *Expr
	// Count gives the rows of an array that has a count, fixed or not.
	Count *Expr
	// Loop is the step of an array that can have rows.
	Loop *Loop
}

// Prune optimises a decoding program for a destination that holds only some fields. It drops
// every store that nothing reads, and returns the bodies in whose rows the others remain.
func (p *Program) Prune(held func(*layout.Field) bool) (stores map[*layout.Body]bool) {
	o := pruner{held: held, reads: map[*layout.Field]int{}, states: map[State]bool{}, stores: map[*layout.Body]bool{}}
	for _, row := range p.Rows {
		o.countReads(row.Steps)
	}
	for _, row := range p.Rows {
		row.Steps = o.prune(row.Steps)
	}
	return o.stores
}

type pruner struct {
	held   func(*layout.Field) bool
	reads  map[*layout.Field]int
	states map[State]bool // those that are read
	// searches is set if an expression can look into any row, so that all must be kept.
	searches bool
	stores   map[*layout.Body]bool
}

func (o *pruner) countReads(steps []Step) {
	for _, s := range steps {
		switch s := s.(type) {
		case *If:
			o.read(s.Cond)
			o.countReads(s.Then)
			o.countReads(s.Else)
		case *Block:
			o.countReads(s.Steps)
		case *Loop:
			o.read(s.Count)
		}
	}
}

func (o *pruner) read(e *Expr) {
	if e == nil {
		return
	}
	o.reads[e.Field]++
	o.states[e.State] = true
	o.searches = o.searches || e.Op == Find
	for _, arg := range e.Args {
		o.read(arg)
	}
}

func (o *pruner) prune(steps []Step) (kept []Step) {
	for i, s := range steps {
		switch s := s.(type) {
		case *If:
			kept = Branch(kept, s.Cond, o.prune(s.Then), o.prune(s.Else))
			continue
		case *Block:
			s.Steps = o.prune(s.Steps)
		case *Loop:
			o.stores[s.Row.Body] = o.stores[s.Row.Body] || o.searches
		case *Set:
			if !o.states[s.State] && !o.searches {
				continue
			}
			o.stores[s.State.Body] = true
		case interface{ ref() *Ref }:
			o.readBehind(steps[i:])
			o.pruneStore(s.ref())
		}
		kept = append(kept, s)
	}
	return kept
}

func (v *Value) ref() *Ref { return &v.Ref }

func (o *pruner) pruneStore(r *Ref) {
	switch f := r.Field; {
	case f == nil || o.held(f):
	case o.reads[f] > 0 || o.searches:
		o.stores[f.Body] = true
	default:
		r.Field = nil
	}
}

// readBehind lets a loop take its count straight from the input, if the count stands right
// in front of it and nothing else reads it.
func (o *pruner) readBehind(steps []Step) {
	move, isMove := steps[0].(*Move)
	if !isMove || len(steps) < 2 || move.Count != 1 || move.Field == nil || o.held(move.Field) || o.reads[move.Field] != 1 {
		return
	}
	if loop, ok := steps[1].(*Loop); ok && loop.Count != nil && loop.Count.Op == Load && loop.Count.Field == move.Field {
		loop.Count = &Expr{Op: Behind, Ref: Ref{Format: move.Wire}, Test: loop.Count.Test}
		o.reads[move.Field] = 0
	}
}
