package export

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file writes the protocol of a struct, and how the struct is framed.

// protocol makes the root a protocol, with the name of the struct, if the struct needs one.
func (w *writer) protocol(s *schema.Struct) {
	f, e := &s.Framing, w.file
	if !f.HasOpcode() && !f.Opens && !w.wide {
		return
	}
	e.Tag = "Protocol"
	set(e, "Name", s.Name)
	set(e, "ByteOrder", orderName(f.Header.Order))
	set(e, "States", strings.Join(f.States, ", "))
	setIf(w.wide, e, "Versions", "wide")
	if f.Opens {
		width := 1
		for uint64(f.OpensUnless)>>(8*width) > 0 {
			width *= 2
		}
		set(e, "Opcode", "u"+strconv.Itoa(8*width))
	} else if f.HasOpcode() {
		w.header(&f.Header)
	}
}

// wraps reports whether a client needs wide versions to have a version.
func wraps(v types.Version) bool { return !v.IsDotted() && v > math.MaxUint16 }

func testsWideVersion(e *schema.Expr) bool {
	return e.Subject == schema.OfClient && wraps(types.Version(e.Literal.Number.Bits)) || slices.ContainsFunc(e.Args, testsWideVersion)
}

// header writes the short form of a header where that says it all, and else a Header element.
func (w *writer) header(h *schema.Header) {
	hasOwnOrder := func(part *schema.Field) bool { return construct.HasOrder(part) && part.Order != h.Order }
	if h.PerStruct || len(h.Parts) == 1 && !hasOwnOrder(h.Opcode()) {
		set(w.file, "Opcode", attr.NameOf(attr.Integers, h.Opcode().Type))
		if length := h.Length(); length != nil {
			set(w.file, "Length", attr.NameOf(attr.Integers, length.Type))
		}
		return
	}
	header := etree.NewElement("Header")
	for i := range h.Parts {
		part := &h.Parts[i]
		if part.Role == schema.NoRole {
			w.field(header, part, h.Order)
			continue
		}
		e := header.CreateElement("Opcode")
		set(e, "Type", attr.NameOf(attr.Integers, part.Type))
		setIf(hasOwnOrder(part), e, "ByteOrder", orderName(part.Order))
		if part.Role.IsLength() {
			e.Tag = "Length"
			set(e, "Counts", attr.NameOf(construct.LengthRoles, part.Role))
			setIf(h.Exact, e, "Exact", "true")
		}
	}
	w.file.InsertChildAt(len(w.enums), header)
}

func setFraming(e *etree.Element, s *schema.Struct) {
	f := &s.Framing
	set(e, "Opcode", opcodeList(f.Opcodes))
	setIf(f.HasSubcommand, subcommandHolder(e, s), "Subcommand", hex(f.Subcommand))
	setIf(f.Direction != types.Both, e, "Direction", f.Direction.String())
	set(e, "State", strings.Join(f.States, ", "))
	setIf(f.Header.PerStruct, e, "Length", "variable")
	setIf(f.ByNameOnly, e, "Dispatch", "false")
	setIf(f.Opens, e, "OpensUnless", hex(uint64(f.OpensUnless)))
}

// subcommandHolder returns the element that says Subcommand: the struct's own for the first field.
func subcommandHolder(e *etree.Element, s *schema.Struct) *etree.Element {
	i := 0
	for at := 0; at < s.Framing.SubcommandAt; i++ {
		at += int(construct.PartsSize(s.Fields[i : i+1]).LeastBytes())
	}
	if i == 0 {
		return e
	}
	return e.ChildElements()[i]
}

// opcodeList spells opcodes, with a range for each run of neighbours.
func opcodeList(opcodes []uint32) string {
	var items []string
	for len(opcodes) > 0 {
		n := 1
		for n < len(opcodes) && uint64(opcodes[n]) == uint64(opcodes[n-1])+1 {
			n++
		}
		item := hex(uint64(opcodes[0]))
		if n > 1 {
			item += "-" + hex(uint64(opcodes[n-1]))
		}
		items, opcodes = append(items, item), opcodes[n:]
	}
	return strings.Join(items, ", ")
}
