package command

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// record is one line of JSON output, without its closing brace. Unlike encoding/json, it
// escapes all that could steer a terminal.
type record []byte

func (r *record) raw(key, value string) {
	separator := byte(',')
	if len(*r) == 0 {
		separator = '{'
	}
	*r = fmt.Appendf(append(*r, separator), "%q:%s", key, value)
}

func (r *record) number(key string, n int) { r.raw(key, strconv.Itoa(n)) }

func (r *record) text(key, value string) { r.raw(key, string(jsontree.AppendString(nil, value))) }

// optional adds text unless it is empty.
func (r *record) optional(key, value string) {
	if value != "" {
		r.text(key, value)
	}
}

func (r *record) version(key string, v types.Version) {
	data, _ := v.MarshalJSON() // It cannot fail.
	r.raw(key, string(data))
}

// definition adds the struct and its version, which are null if none was tried.
func (r *record) definition(report *workbench.Report) {
	if d := report.Definition; d != nil {
		r.text("struct", d.Name)
		r.version("version", d.Version)
	} else {
		r.raw("struct", "null")
		r.raw("version", "null")
	}
}

// origin adds what a log or a capture says about a packet. A packet with parts has some of that in any input.
func (r *record) origin(p workbench.Packet) {
	if !p.InLog() && p.Wire == nil {
		return
	}
	if p.Direction != types.Both {
		r.text("direction", p.Direction.String())
	}
	r.optional("state", p.State.Name)
	if p.Line > 0 {
		r.number("line", p.Line)
	} else if p.Number > 0 {
		r.number("packet", p.Number)
		r.number("connection", p.Connection)
	}
	if p.Client != types.Latest && p.Client != 0 {
		r.version("client", p.Client)
	}
	r.optional("opcode", p.Opcode)
	r.optional("note", p.Note)
}

func (r record) line() []byte { return append(r, '}', '\n') }

// values adds the struct, its version and its fields.
func (r *record) values(report *workbench.Report) error {
	fields, err := report.Fields()
	r.definition(report)
	r.raw("fields", string(fields))
	return err
}

// list adds a list of texts, unless it is empty.
func (r *record) list(key string, texts []string) {
	var items []string
	for _, text := range texts {
		items = append(items, string(jsontree.AppendString(nil, text)))
	}
	if len(items) > 0 {
		r.raw(key, "["+strings.Join(items, ",")+"]")
	}
}

func (r *record) facts(facts []workbench.Fact) {
	for _, f := range facts {
		r.raw(f.Key, strconv.FormatUint(uint64(f.Value), 10))
	}
}

// parts adds the parts of a packet, and all that stands around them.
func (r *record) parts(report *workbench.Report) error {
	p := report.Packet
	r.text("kind", p.Wire.Kind.String())
	r.facts(p.Facts())
	r.optional("ending", hex.EncodeToString(p.Wire.Account.Ending))
	r.optional("data", hex.EncodeToString(p.BareData()))
	var objects []string
	for _, part := range report.AllParts() {
		var o record
		if err := o.values(part); err != nil {
			return err
		}
		sent := part.Packet.Part
		o.optional("left_over", hex.EncodeToString(part.Left()))
		o.list("flags", sent.Flags)
		o.optional("field", sent.Field)
		o.facts(p.PartFacts(sent))
		if sent.Unchanged {
			o.raw("unchanged", "true")
		}
		objects = append(objects, string(o)+"}")
	}
	r.raw("parts", "["+strings.Join(objects, ",")+"]")
	return nil
}

func (s *session) printRecord(report *workbench.Report) error {
	var r record
	if err := r.values(report); err != nil {
		return err
	}
	p := report.Packet
	r.number("consumed", report.Consumed)
	r.text("left_over", hex.EncodeToString(report.Left()))
	r.origin(p)
	r.list("ties", report.Ties)
	if p.Wire != nil {
		if err := r.parts(report); err != nil {
			return err
		}
	} else if p.Enveloped && report.Definition == nil {
		r.number("inner_opcode", int(p.InnerOpcode))
	}
	if report.Err != nil {
		r.text("error", report.Err.Error())
	}
	_, err := s.out.Write(r.line())
	return err
}
