package inspect

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// addParts shows a packet that has several parts as their unpacked bodies, one after the other,
// with a group of fields for each. Those bytes are no packet, so their fields cannot be edited.
func (c *chosen) addParts(v *view, report *workbench.Report) {
	var data []byte
	var shown []string
	warnings := c.set.warningsByPlace()
	for i, part := range report.AllParts() {
		if part.Definition == nil {
			continue
		}
		if len(v.Rows) > maxSpans {
			v.Notes = append(v.Notes, fmt.Sprintf("only the first %d parts are listed", i))
			break
		}
		def, start, path := part.Definition, len(data), fmt.Sprintf("parts[%d]", i)
		data = append(data, part.Packet.Data...)
		if !slices.Contains(shown, def.Name) {
			shown = append(shown, def.Name)
			v.Substructs = append(v.Substructs, definitionText{def.File, c.set.sourceOf(def, warnings)})
			v.Substructs = append(v.Substructs, c.set.substructsOf(part.Values.Layout(), warnings)...)
		}
		label := strings.TrimSuffix(def.Name+", "+report.Packet.Caption(part.Packet.Part), ", ")
		v.Rows = append(v.Rows, row{Kind: groupRow, Label: textfile.Escape(label), Path: path, Start: start, End: len(data), File: def.File, Line: def.Line})

		t := tree{view: new(view), report: part, warnings: warnings}
		spans := part.Spans()
		for k := range spans[:min(len(spans), maxSpans)] {
			t.addSpan(k, &spans[k])
		}
		t.addRest()
		for _, r := range t.Rows {
			r.Depth, r.Path, r.Start, r.End = r.Depth+1, path+"."+r.Path, start+r.Start, start+r.End
			r.Box, r.Edit, r.Span = nil, "", 0
			v.Rows = append(v.Rows, r)
		}
	}
	v.Hex = hex.EncodeToString(data)
	v.Notes = append(v.Notes, "the bytes are its parts, unpacked")
}
