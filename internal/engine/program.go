// Package engine turns values into bytes and back. It has one encoder and one
// decoder. Both run a list of operations that was assembled from a layout, and see
// offsets, never names.
//
// The values lie either in an [Instance] or in a Go struct (see [Bound]). The
// operations are the same for both; only the cells that they point at differ.
package engine

import (
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
)

// style is a set of ways in which assembled code departs from the fastest form.
type style uint8

const (
	decoding    style = 1 << iota
	detailed          // every field runs alone, so that it can be edited or traced
	floatColors       // a colour is three floats
	styles      = 1 << iota
)

// Program is a layout with the code for its instances, assembled on first use.
type Program struct {
	Layout *layout.Layout
	blanks []Rows // one fresh row of each body, which is never written to
	codes  [styles]atomic.Pointer[code]
}

// NewProgram prepares a layout for use.
func NewProgram(l *layout.Layout) *Program {
	p := &Program{Layout: l, blanks: make([]Rows, len(l.Bodies))}
	for i, body := range l.Bodies {
		p.blanks[i].resize(body, 0, 1)
	}
	return p
}

func (p *Program) code(s style) *code {
	if c := p.codes[s].Load(); c != nil {
		return c
	}
	return p.assemble(s)
}

func (p *Program) assemble(s style) *code {
	c := newAssembler(p, s, nil).assemble()
	p.codes[s].Store(c)
	return c
}
