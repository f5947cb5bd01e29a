package main

import (
	"encoding/hex"
	"fmt"
	"strconv"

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

// origin adds what a log or a capture says about a packet.
func (r *record) origin(p workbench.Packet) {
	if !p.InLog() {
		return
	}
	if p.Direction != types.Both {
		r.text("direction", p.Direction.String())
	}
	if p.Line > 0 {
		r.number("line", p.Line)
	} else {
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

func (s *session) printRecord(report *workbench.Report) error {
	fields, err := report.Fields()
	if err != nil {
		return err
	}
	var r record
	r.definition(report)
	r.raw("fields", string(fields))
	r.number("consumed", report.Consumed)
	r.text("left_over", hex.EncodeToString(report.Left()))
	r.origin(report.Packet)
	if report.Err != nil {
		r.text("error", report.Err.Error())
	}
	_, err = s.out.Write(r.line())
	return err
}
