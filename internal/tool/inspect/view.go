package inspect

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxSpans is the most spans that are listed for one packet.
const maxSpans = 100_000

// view is a decoded packet. Values travel as text, so that none loses a digit.
type view struct {
	Hex     string            `json:"hex"`
	Outcome workbench.Outcome `json:"outcome"`
	Summary string            `json:"summary"`
	Place   string            `json:"place,omitempty"`
	Notes   []string          `json:"notes"`
	// Learnt is the client version that the input has told, if the user has given none.
	Learnt string `json:"learnt,omitempty"`
	// Alerts point out what may be wrong with the struct on show.
	Alerts []string `json:"alerts,omitempty"`
	// Dropped is the number of rows that an edit has taken off an array.
	Dropped int `json:"dropped,omitempty"`

	Struct  string       `json:"struct,omitempty"`
	Version string       `json:"version,omitempty"`
	Guessed *choice      `json:"guessed,omitempty"`
	File    string       `json:"file,omitempty"`
	Source  []sourceLine `json:"source"`
	// Substructs holds the XML of the other definitions that the struct's fields come from.
	Substructs []definitionText `json:"substructs,omitempty"`
	Rows       []row            `json:"rows"`
}

func (c *chosen) view() *view {
	report := c.bench.Decode(c.current)
	v := &view{
		Hex: hex.EncodeToString(c.current.Data), Outcome: outcomeOf(report), Summary: textfile.Escape(report.Summary()),
		Place: c.current.Place(), Guessed: c.guessed, Notes: []string{}, Source: []sourceLine{}, Rows: []row{},
	}
	if n := c.current.Stripped; n > 0 {
		v.Notes = append(v.Notes, workbench.Count(n, "byte")+" of framing taken off")
	}
	if client := c.entry.packet.Client; c.bench.Client == types.Latest && client != types.Latest && client != 0 {
		v.Learnt = client.String()
	}
	if state := c.current.State.Name; state != "" {
		v.Notes = append(v.Notes, "state "+textfile.Escape(state))
	}
	for _, adviser := range workbench.Advisers() {
		if advice := adviser(c.bench, report); advice != "" {
			v.Alerts = append(v.Alerts, textfile.Escape(advice))
		}
	}
	if caption := c.current.Caption(nil); caption != "" {
		v.Notes = append(v.Notes, caption)
	}
	if data := c.current.BareData(); data != nil {
		v.Hex, v.Notes = hex.EncodeToString(data), append(v.Notes, "the bytes are unpacked, and no struct describes them")
	}
	if len(report.Parts) > 0 {
		c.addParts(v, report)
		return v
	}
	def := report.Definition
	if def == nil {
		return v
	}
	t := tree{view: v, report: report, warnings: c.set.warningsByPlace()}
	v.Struct, v.Version, v.File, v.Source = def.Name, def.Version.String(), def.File, c.set.sourceOf(def, t.warnings)
	v.Substructs = c.set.substructsOf(report.Values.Layout(), t.warnings)
	v.Alerts = slices.Concat(v.Alerts, c.set.alertsOf(v), c.alerts)
	if !bytes.Equal(c.current.Data, c.original.Data) {
		t.before = byPath{}
		for _, s := range c.bench.Decode(c.original).Spans() {
			t.before[s.Path] = append(t.before[s.Path], s.Bytes)
		}
	}
	spans := report.Spans()
	if len(spans) > maxSpans || report.Partial {
		spans = spans[:min(len(spans), maxSpans)]
		v.Notes = append(v.Notes, fmt.Sprintf("only the first %d fields are listed", len(spans)))
	}
	for i := range spans {
		t.addSpan(i, &spans[i])
	}
	t.addRest()
	return v
}
