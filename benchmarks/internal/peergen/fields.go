package peergen

// typedFields writes the code of a server that moves a bound struct through typed fields, with
// a line for each field. It knows only the numbers of the root.
func (g *generator) typedFields(name, typeName string) {
	each := func(format string) {
		for i, s := range g.Sets {
			f := s.Field
			if f.Body.Depth > 0 || f.Elements > 1 || !f.Type.IsNumber() {
				g.unsupported(f)
			}
			g.line(format, i, goType(f), f.Path(nil), value(f))
		}
	}
	g.line("\nfunc init() {\nregisterFields(%q, resolve%s, set%[2]s, get%[2]s)\n}", g.Key(), name)
	g.line("\ntype %sFields struct {", typeName)
	each("f%[1]d packet.Field[%[2]s]")
	g.line("}\n\nfunc resolve%s(r *resolver) *%sFields {\nreturn &%[2]sFields{", name, typeName)
	each("f%[1]d: fieldOf[%[2]s](r, %[3]q),")
	g.line("}\n}\n\nfunc set%s(p *packet.PacketStruct, f *%sFields, v *%[2]s) {", name, typeName)
	each("_ = f.f%[1]d.Set(p, %[4]s)")
	g.line("}\n\nfunc get%s(p *packet.PacketStruct, f *%sFields, v *%[2]s) {", name, typeName)
	each("%[4]s = f.f%[1]d.Get(p)")
	g.line("}")
}
