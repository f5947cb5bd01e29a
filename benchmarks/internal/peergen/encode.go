package peergen

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

func (g *generator) encoder(name, typeName string, nodes []node) {
	g.line("\nfunc append%s(dst []byte, v *%s) ([]byte, error) {", name, typeName)
	framing := g.Layout.Struct.Framing
	if framing.HasOpcode() {
		g.line("start := len(dst)\ndst = append(dst, %#x, 0, 0)", framing.Opcodes[0])
	}
	g.encode(nodes)
	if framing.HasOpcode() {
		g.checkLength("dst[start:]", 2)
		g.line("%s.PutUint16(dst[start+1:], uint16(len(dst)-start))", order(framing.Header.Order))
	}
	g.line("return dst, nil\n}")
}

func (g *generator) encode(nodes []node) {
	eachRun(nodes, func(run []node) {
		if n := run[0]; len(run) == 1 && n.size == 1 && n.kind <= prefix {
			g.line("dst = append(dst, %s)", g.bits(n))
			return
		}
		g.line("{\nat := len(dst)\ndst = slices.Grow(dst, %d)[:at+%[1]d]\nb := (*[%[1]d]byte)(dst[at:])", totalSize(run))
		g.storeRun(run)
		g.line("}")
	}, func(n node) {
		switch n.kind {
		case compact:
			def := n.field.Def
			g.line("dst = appendOversized(dst, %s, %d, %d)", convert(n.expr, goType(n.field), numberType(n.wire)), def.Threshold, def.Marker)
		case text:
			g.line("dst = append(dst, %s...)", n.expr)
		case rows:
			g.line("for i := range %s {\n%s := &%[1]s[i]", n.expr, rowName(n.field.Rows))
			g.encode(n.body)
			g.line("}")
		default:
			g.line("if %s {", n.expr)
			g.encode(n.body)
			if len(n.otherwise) > 0 {
				g.line("} else {")
				g.encode(n.otherwise)
			}
			g.line("}")
		}
	})
}

// storeRun writes fixed nodes into the array b.
func (g *generator) storeRun(run []node) {
	at := 0
	for _, n := range run {
		switch n.kind {
		case gap:
			g.line("*(*[%d]byte)(b[%d:]) = [%[1]d]byte{}", n.size, at)
		case chars:
			g.line("if !putChars(b[%d:%d], %s) {\nreturn nil, errTooLong\n}", at, at+n.size, n.expr)
		case repeat:
			g.line("for i := range len(%s) {\ne, b := &%[1]s[i], (*[%d]byte)(b[%d+i*%[2]d:])", n.expr, totalSize(n.body), at)
			g.storeRun(n.body)
			g.line("}")
		default:
			g.line("%s", store(n.field.Def.Order, n.size, at, g.bits(n)))
		}
		at += n.size
	}
}

func store(o buffer.ByteOrder, width, at int, bits string) string {
	if width == 1 {
		return fmt.Sprintf("b[%d] = %s", at, bits)
	}
	return fmt.Sprintf("%s.PutUint%d(b[%d:], %s)", order(o), 8*width, at, bits)
}

// bits returns the unsigned value that a node puts on the wire, after writing any check that it needs.
func (g *generator) bits(n node) string {
	switch n.kind {
	case gap:
		return "0"
	case count:
		n.expr = value(n.field.Counts[0])
		fallthrough
	case prefix:
		g.checkLength(n.expr, n.size)
		return fmt.Sprintf("%s(len(%s))", unsigned(n.size), n.expr)
	}
	wire := numberType(n.wire)
	expr := convert(n.expr, goType(n.field), wire)
	if n.wire.IsFloat() {
		return fmt.Sprintf("math.Float%dbits(%s)", 8*n.size, expr)
	}
	return convert(expr, wire, unsigned(n.size))
}

func (g *generator) checkLength(expr string, width int) {
	if width < 4 {
		g.line("if len(%s) > math.MaxUint%d {\nreturn nil, errTooLong\n}", expr, 8*width)
	}
}
