package peergen

import (
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type kind uint8

// The kinds of node. Those up to repeat have a fixed size.
const (
	gap     kind = iota // bytes that the struct does not hold
	scalar              // a number
	count               // a number that is written from the length of a slice
	prefix              // the length in front of a string
	chars               // a string in a fixed field
	repeat              // a Go array whose elements have a fixed size
	compact             // an oversized integer
	text                // the bytes of a string
	rows                // a slice
	branch              // a condition
)

// node is one step of a hand-written codec.
type node struct {
	kind  kind
	field *layout.Field
	wire  types.DataType
	expr  string // the Go value; of a branch, the condition
	size  int    // in bytes, if fixed

	body, otherwise []node
	// absent holds the statements that zero the fields of a branch that is not taken.
	absent []string
}

func (n node) isFixed() bool { return n.kind <= repeat }

func totalSize(nodes []node) (size int) {
	for _, n := range nodes {
		size += n.size
	}
	return size
}

// eachRun calls run for each stretch of fixed nodes, and single for every other node.
func eachRun(nodes []node, run func([]node), single func(node)) {
	for len(nodes) > 0 {
		end := 0
		for end < len(nodes) && nodes[end].isFixed() {
			end++
		}
		if end > 0 {
			run(nodes[:end])
		} else {
			single(nodes[0])
		}
		nodes = nodes[max(end, 1):]
	}
}

// plan lists the steps for a group whose Go value is expr.
func (g *generator) plan(group *layout.Group, expr string) (nodes []node) {
	for _, m := range live(group) {
		expr := expr + "." + GoName(m.Key)
		switch {
		case len(m.Reps) == 1:
			nodes = join(nodes, g.plan(m.Reps[0], expr)...)
		case len(m.Reps) > 1:
			body := g.plan(m.Reps[0], "e")
			eachRun(body, func([]node) {}, func(node) { g.err = fmt.Errorf("%s repeats, but has no fixed size", m.Key) })
			nodes = append(nodes, node{kind: repeat, expr: expr, body: body, size: len(m.Reps) * totalSize(body)})
		default:
			nodes = join(nodes, g.guarded(m.Fields[0], expr)...)
		}
	}
	return nodes
}

// join appends nodes, and merges neighbouring gaps and branches of one condition.
func join(nodes []node, more ...node) []node {
	for _, n := range more {
		var last *node
		if len(nodes) > 0 && nodes[len(nodes)-1].kind == n.kind {
			last = &nodes[len(nodes)-1]
		}
		switch {
		case last != nil && n.kind == gap:
			last.size += n.size
		case last != nil && n.kind == branch && last.expr == n.expr:
			last.body, last.otherwise = join(last.body, n.body...), join(last.otherwise, n.otherwise...)
			last.absent = append(last.absent, n.absent...)
		default:
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (g *generator) guarded(f *layout.Field, expr string) []node {
	nodes := g.field(f, expr)
	if len(f.Guards) == 0 {
		return nodes
	}
	n := node{kind: branch, expr: g.condition(f, &layout.Cond{Op: layout.All, Args: f.Guards}, true), body: nodes}
	switch {
	case f.IsArray():
		n.absent = []string{fmt.Sprintf("%s = %[1]s[:0]", expr)}
	case g.holds(f):
		n.absent = []string{"zero(&" + expr + ")"}
	}
	return []node{n}
}

func (g *generator) field(f *layout.Field, expr string) []node {
	switch {
	case !g.holds(f):
		return []node{{kind: gap, size: f.Bytes()}}
	case f.IsArray():
		return []node{{kind: rows, field: f, expr: expr, body: g.plan(f.Rows.Group, rowName(f.Rows))}}
	case f.Type == types.DataStructChar && isText(f):
		return []node{{kind: chars, expr: expr, size: f.Elements}}
	case isText(f) && f.Type != types.DataStructText && len(f.Member.Fields) == 1:
		return []node{{kind: prefix, field: f, expr: expr, size: prefixWidth(f)}, {kind: text, expr: expr}}
	case !f.Type.IsNumber() || f.Def.Bits > 0:
		g.unsupported(f)
		return nil
	case len(f.Counts) > 0:
		return []node{{kind: count, field: f, wire: f.Type, expr: expr, size: f.Bytes()}}
	case f.Elements > 1:
		return []node{{kind: repeat, expr: expr, size: f.Bytes(), body: g.number(f, f.Type, "*e")}}
	case f.KeepsType == nil || f.KeepsType == layout.Always:
		return g.number(f, f.Type, expr)
	case f.KeepsType == layout.Never:
		return g.number(f, f.Def.Type2, expr)
	}
	return []node{{
		kind: branch, expr: g.condition(f, f.KeepsType, true),
		body: g.number(f, f.Type, expr), otherwise: g.number(f, f.Def.Type2, expr),
	}}
}

func (g *generator) number(f *layout.Field, wire types.DataType, expr string) []node {
	if _, oversized := f.Def.Oversized(wire); !oversized {
		return []node{{kind: scalar, field: f, wire: wire, expr: expr, size: wire.Width()}}
	}
	if wire.Width() != 2 {
		g.unsupported(f)
	}
	return []node{{kind: compact, field: f, wire: wire, expr: expr}}
}

func rowName(b *layout.Body) string {
	if b.Depth == 0 {
		return "v"
	}
	return fmt.Sprintf("row%d", b.Depth)
}

// value returns the Go expression for a field of the current row or of one around it.
func value(f *layout.Field) string {
	expr := rowName(f.Body)
	for _, step := range (workload.Place{Field: f, Rows: make([]int, f.Body.Depth)}).Steps() {
		expr += "." + GoName(step.Member.Key)
		if len(step.Member.Reps) == 0 {
			expr = rowName(f.Body)
		}
	}
	return expr + "." + GoName(f.Member.Key)
}

// condition returns a Go expression that is true when c, which governs f, comes out as want.
func (g *generator) condition(f *layout.Field, c *layout.Cond, want bool) string {
	if c.Op == layout.Not {
		return g.condition(f, c.Args[0], !want)
	}
	var args []string
	for _, arg := range c.Args {
		args = append(args, g.condition(f, arg, want))
	}
	is, isNot, within := "==", "!=", "<="
	if !want {
		is, isNot, within = isNot, is, ">"
	}
	switch {
	case len(args) > 0 && (c.Op == layout.All) == want:
		return strings.Join(args, " && ")
	case len(args) > 0:
		return "(" + strings.Join(args, " || ") + ")"
	case c.Op == layout.IsMarked && isText(c.Ref.Field):
		return value(c.Ref.Field) + isNot + `""`
	case c.Op == layout.IsMarked:
		return value(c.Ref.Field) + isNot + "0"
	case c.Op == layout.NumberIs && c.Low == c.High:
		return fmt.Sprint(value(c.Ref.Field), is, c.Low)
	case c.Op == layout.NumberIs:
		return fmt.Sprintf("uint64(%s)-%d %s %d", value(c.Ref.Field), c.Low, within, c.High-c.Low)
	}
	g.unsupported(f)
	return ""
}
