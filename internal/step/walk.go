package step

// All yields every step of a program once, row by row, each before the steps inside it.
func (p *Program) All(yield func(Step) bool) {
	for _, row := range p.Rows {
		if !walk(row.Steps, yield) {
			return
		}
	}
}

func walk(steps []Step, yield func(Step) bool) bool {
	for _, s := range steps {
		more := yield(s)
		switch s := s.(type) {
		case *If:
			more = more && walk(s.Then, yield) && walk(s.Else, yield)
		case *Block:
			more = more && walk(s.Steps, yield)
		case *Tail:
			more = more && walk(s.Steps, yield)
		}
		if !more {
			return false
		}
	}
	return true
}

// Ruled lists the steps that have a rule, in the order of [Program.All].
func (p *Program) Ruled() (steps []Step) {
	for s := range p.All {
		switch s.(type) {
		case *Integer, *Bits, *Span, *Call, *Block:
			steps = append(steps, s)
		}
	}
	return steps
}
