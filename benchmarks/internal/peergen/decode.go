package peergen

import (
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/construct"
)

func (g *generator) decoder(name, typeName string, nodes []node) {
	g.line("\nfunc decode%s(data []byte, v *%s) (int, error) {\nat := 0", name, typeName)
	if framing := g.Layout.Struct.Framing; framing.HasOpcode() {
		g.line("if len(data) < 3 || data[0] != %#x || int(%s.Uint16(data[1:])) != len(data) {\nreturn 0, errFrame\n}\nat += 3",
			framing.Opcodes[0], order(framing.Header.Order))
	}
	if has(nodes, text) || has(nodes, chars) {
		g.line("text := string(data)")
	}
	if has(nodes, text) {
		g.line("var size int")
	}
	g.decode(nodes)
	g.line("return at, nil\n}")
}

func has(nodes []node, k kind) bool {
	return slices.ContainsFunc(nodes, func(n node) bool { return n.kind == k || has(n.body, k) })
}

func (g *generator) need(size any) { g.line("if len(data)-at < %v {\nreturn at, errShort\n}", size) }

func (g *generator) decode(nodes []node) {
	eachRun(nodes, func(run []node) {
		size := totalSize(run)
		g.need(size)
		if len(run) > 1 || run[0].kind != gap {
			g.line("{\nb := (*[%d]byte)(data[at:])", size)
			g.loadRun(run)
			g.line("}")
		}
		g.line("at += %d", size)
	}, func(n node) {
		switch n.kind {
		case compact:
			wire := numberType(n.wire)
			g.line("{\nx, n := oversized[%s](data[at:], %d)\nif n == 0 {\nreturn at, errShort\n}", wire, n.field.Def.Marker)
			g.line("%s = %s\nat += n\n}", n.expr, convert("x", wire, goType(n.field)))
		case text:
			g.need("size")
			g.line("%s = text[at : at+size]\nat += size", n.expr)
		case rows:
			count := value(n.field.Count.Field)
			g.line("if uint64(len(data)-at) < uint64(%s)*%d {\nreturn at, errShort\n}", count, leastRowBytes(n.field.Rows))
			g.line("%s = resize(%[1]s, int(%s))\nfor i := range %[1]s {\n%[3]s := &%[1]s[i]", n.expr, count, rowName(n.field.Rows))
			g.decode(n.body)
			g.line("}")
		default:
			g.line("if %s {", n.expr)
			g.decode(n.body)
			if len(n.otherwise)+len(n.absent) > 0 {
				g.line("} else {")
				g.decode(n.otherwise)
				for _, statement := range n.absent {
					g.line("%s", statement)
				}
			}
			g.line("}")
		}
	})
}

// loadRun reads fixed nodes from the array b, which starts at data[at].
func (g *generator) loadRun(run []node) {
	at := 0
	for _, n := range run {
		switch n.kind {
		case gap:
		case chars:
			g.line("%s = untilZero(text[at+%d : at+%d])", n.expr, at, at+n.size)
		case repeat:
			stride := totalSize(n.body)
			g.line("for i := range len(%s) {\ne, b := &%[1]s[i], (*[%d]byte)(b[%d+i*%[2]d:])", n.expr, stride, at)
			if has(n.body, chars) {
				g.line("at := at + %d + i*%d", at, stride)
			}
			g.loadRun(n.body)
			g.line("}")
		case prefix:
			g.line("size = int(%s)", load(n, at))
		default:
			wire := numberType(n.wire)
			expr := convert(load(n, at), unsigned(n.size), wire)
			if n.wire.IsFloat() {
				expr = fmt.Sprintf("math.Float%dfrombits(%s)", 8*n.size, load(n, at))
			}
			g.line("%s = %s", n.expr, convert(expr, wire, goType(n.field)))
		}
		at += n.size
	}
}

func load(n node, at int) string {
	if n.size == 1 {
		return fmt.Sprintf("b[%d]", at)
	}
	return fmt.Sprintf("%s.Uint%d(b[%d:])", order(n.field.Def.Order), 8*n.size, at)
}

// leastRowBytes adds up the fields that every row has.
func leastRowBytes(row *layout.Body) (n int64) {
	for _, f := range row.Fields {
		if len(f.Guards) == 0 && f.KeepsType == nil {
			n += construct.Alone(f.Def).Size().LeastBytes()
		}
	}
	return n
}
