package main

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// explain describes the first difference between our result and the expected one.
func explain(sb *builder.StructBuilder, c *lineproto.Case, got, want lineproto.Result) string {
	switch {
	case got.Error != "":
		return got.Error
	case want.Error != "":
		return fmt.Sprintf("the other program failed: %.200q", want.Error)
	}
	var p *packet.PacketStruct
	if c.Struct != "" {
		p, _ = sb.GetStruct(c.Struct, c.Version) // The case has just run without an error.
	}
	n := 0
	for i, op := range c.Ops {
		yields, _ := lineproto.Apply(p, op)
		for _, ours := range yields {
			if n < len(want.Got) && ours != want.Got[n] {
				return fmt.Sprintf("op %d, %s", i+1, difference(p, op, ours, want.Got[n]))
			}
			n++
		}
	}
	return fmt.Sprintf("got %d results, want %d", len(got.Got), len(want.Got))
}

func difference(p *packet.PacketStruct, op lineproto.Op, got, want string) string {
	name := op.Name()
	if name != "body" && !strings.Contains(name, "pack") && !strings.Contains(name, "xor") {
		if name == "get" {
			name = fmt.Sprintf("get %s[%s]", op[2], op[3])
		}
		return fmt.Sprintf("%s: got %.80q, want %.80q", name, got, want)
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	offset, where := same/2, ""
	if name == "body" || name == "packet" {
		where = ", " + locate(p, offset, len(got)/2)
	}
	return fmt.Sprintf("%s: first difference at offset %d%s\n  got  %.32q (%d bytes in all)\n  want %.32q (%d bytes in all)",
		name, offset, where, got[2*offset:], len(got)/2, want[2*offset:], len(want)/2)
}

// locate names the field at an offset of our output. The size of that output includes any envelope.
func locate(p *packet.PacketStruct, offset, size int) string {
	body, _ := p.Serialize()
	offset -= size - len(body)
	if offset < 0 {
		return "in the envelope"
	}
	l := locator{p: p, size: len(body), offset: offset}
	if path := l.within(p.Layout().Fields, nil); path != "" {
		return "in field " + path
	}
	return "after the last field"
}

// locator measures each field by how much shorter the packet is without it. Reading
// the bytes back would not do: items, and fields written as another type, cannot be read.
type locator struct {
	p            *packet.PacketStruct
	size, offset int
}

// within returns the path of the field at the offset, if it is among the given fields.
func (l *locator) within(fields []*describe.Field, rows []int) string {
	for _, f := range fields {
		if f.Type == types.DataStructSubstruct {
			if path := l.within(f.Fields, rows); path != "" {
				return path
			}
			continue
		}
		path, without := f.Path(rows...), l.p.Clone()
		if f.Key == "" || without.SetAddToPacketByName(path, false) != nil {
			continue
		}
		rest, _ := without.Serialize()
		if width := l.size - len(rest); l.offset >= width {
			l.offset -= width
			continue
		}
		if !f.HasRows {
			return path
		}
		n, _ := l.p.GetArrayLengthByName(path)
		for row := range n {
			if inner := l.within(f.Fields, append(slices.Clip(rows), row)); inner != "" {
				return inner
			}
		}
		return path
	}
	return ""
}
