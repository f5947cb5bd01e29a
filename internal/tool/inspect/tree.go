package inspect

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxValueLen is the most bytes that the tree shows of a value.
const maxValueLen = 200

// The kinds of row. The kind of an ordinary field is the empty string.
const (
	groupRow   = "group"
	framingRow = "framing" // also padding
	leftRow    = "left"
	failedRow  = "failed"
)

// row is a line of the field tree. Those inside a group follow it, one level deeper.
type row struct {
	Kind  string `json:"kind,omitempty"`
	Depth int    `json:"depth"`
	Label string `json:"label"`
	Path  string `json:"path"`
	Type  string `json:"type,omitempty"`
	Value string `json:"value,omitempty"`
	// Start and End are the bytes that it was read from; if Inflated, those of its Block.
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Inflated bool   `json:"inflated,omitempty"`
	Block    string `json:"block,omitempty"`
	Changed  bool   `json:"changed,omitempty"`

	// Box is what the editor starts with. It is nil if the row cannot be edited.
	Box *box `json:"box,omitempty"`
	// Edit is the value as JSON, and Span the number of the row among the packet's spans.
	Edit string `json:"edit,omitempty"`
	Span int    `json:"span,omitempty"`

	File     string   `json:"file,omitempty"` // empty if it is the view's file
	Line     int      `json:"line,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// tree builds the rows of a view from spans in wire order.
type tree struct {
	*view
	report   *workbench.Report
	warnings map[place][]string
	before   byPath // the bytes of each path before any edit; nil without one
	open     []int  // the rows of the groups around the last span
	last     row    // the last row that is not inflated
}

func (t *tree) addSpan(i int, s *workbench.Span) {
	r := row{Kind: framingRow, Path: s.Path, Type: s.TypeName, Value: clip(s.Named().Value), Start: s.Offset, End: s.Offset + len(s.Bytes)}
	if s.Inflated {
		r.Start, r.End, r.Inflated, r.Block = t.last.Start, t.last.End, true, s.Block
	} else {
		t.last = r
	}
	r.Changed = t.before != nil && !bytes.Equal(t.before.next(s.Path), s.Bytes)
	if workbench.HasValue(s.Span) {
		r.Kind, r.Span = "", i
		if t.report.Err == nil && !s.Field.Constant && !s.Field.IsLength {
			r.Box, r.Edit = boxOf(t.report, s), jsonOf(t.report, s)
		}
	}
	t.add(r, s.Field, s.Rows)
}

// addRest adds the field that failed, or the bytes that are left over.
func (t *tree) addRest() {
	r := row{Start: t.report.Consumed, End: len(t.report.Packet.Data)}
	switch failure := t.report.Failure(); {
	case failure != nil:
		r.Kind, r.Path, r.Value = failedRow, t.report.ShownPath(failure.Field), textfile.Escape(failure.Err.Error())
		f, rows := locate(t.report.Values.Layout().Fields, failure.Field, nil)
		if f != nil {
			r.Type = f.Type.String()
		}
		t.add(r, f, rows)
	case r.End > r.Start:
		r.Kind, r.Path, r.Value = leftRow, "left over", workbench.Count(r.End-r.Start, "byte")
		t.add(r, nil, nil)
	}
}

// locate finds the value or array that a path names among fields, which stand in the
// given rows. It returns the field and all its rows, or nil.
func locate(fields []*describe.Field, path string, rows []int) (*describe.Field, []int) {
	for _, f := range fields {
		rest, ok := strings.CutPrefix(path, f.Path(rows...))
		if !ok || f.Key == "" {
			continue
		}
		if rest == "" && f.Type != types.DataStructSubstruct {
			return f, rows
		}
		inner := rows
		if f.Type == types.DataStructArray {
			var row int
			if _, err := fmt.Sscanf(rest, "[%d]", &row); err != nil {
				continue
			}
			inner = append(slices.Clip(rows), row)
		}
		if found, foundRows := locate(f.Fields, path, inner); found != nil {
			return found, foundRows
		}
	}
	return nil, nil
}

// add appends a row, after the groups of its field that are not yet open.
func (t *tree) add(r row, f *describe.Field, rows []int) {
	for len(t.open) > 0 && !strings.HasPrefix(r.Path, t.prefix()) {
		t.open = t.open[:len(t.open)-1]
	}
	if f != nil {
		if f.Key != "" {
			t.enter(f.Parent, rows, r.Start)
		}
		r.Line, r.Warnings = f.Line, t.warnings[place{f.File, f.Line}]
		if f.File != t.File {
			r.File = f.File
		}
	}
	for _, i := range t.open {
		t.Rows[i].End = max(t.Rows[i].End, r.End)
	}
	t.append(r)
}

// enter opens a group for a substruct or for one row of an array, and those around it.
func (t *tree) enter(group *describe.Field, rows []int, start int) {
	if group == nil {
		return
	}
	if group.IsList { // Its row is no more than its element.
		t.enter(group.Parent, rows, start)
		return
	}
	path := t.report.ShownPath(group.Path(rows...))
	if group.Type == types.DataStructArray {
		path += "[" + strconv.Itoa(rows[group.Depth]) + "]"
	}
	if len(path) < len(t.prefix()) {
		return
	}
	t.enter(group.Parent, rows, start)
	t.append(row{Kind: groupRow, Path: path, Start: start, End: start})
	t.open = append(t.open, len(t.Rows)-1)
}

func (t *tree) append(r row) {
	r.Depth, r.Label = len(t.open), textfile.Escape(strings.TrimPrefix(r.Path, t.prefix()))
	t.Rows = append(t.Rows, r)
}

// prefix returns what the paths in the innermost open group start with.
func (t *tree) prefix() string {
	if len(t.open) == 0 {
		return ""
	}
	return t.Rows[t.open[len(t.open)-1]].Path + "."
}

func clip(value string) string {
	if len(value) <= maxValueLen {
		return value
	}
	return strings.ToValidUTF8(value[:maxValueLen], "") + "…"
}
