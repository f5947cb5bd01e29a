package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxWarnings is the most warnings that an edit shows, since all notes share one line.
const maxWarnings = 3

type editRequest struct {
	packetRequest
	// Path names the field. Span only chooses among fields of one path, unless Path is empty.
	Path string `json:"path"`
	Span int    `json:"span"`
	// Box is the new value. If it is nil, Value is, as JSON.
	Box   *box   `json:"box"`
	Value string `json:"value"`
}

// edit gives one field a new value, and returns the view of the new bytes. It stores
// nothing: the page keeps the bytes if the user confirms them.
func (s *Server) edit(ctx context.Context, request editRequest) (*view, error) {
	c, err := s.choose(ctx, request.packetRequest)
	if err != nil {
		return nil, err
	}
	report := c.bench.Decode(c.current)
	if report.Values == nil || report.Err != nil {
		return nil, errors.New("only a packet that decodes can be edited")
	}
	field, err := request.field(report.Spans())
	if err != nil {
		return nil, err
	}
	unedited, _, _ := c.encode(report) // After an error, no field is found to be unchanged.
	rowsBefore := rowsOf(report, field)
	if err := request.store(report, field); err != nil {
		return nil, err
	}
	edited, fresh, err := c.encode(report)
	if err != nil {
		return nil, err
	}
	data, rewritten := c.splice(unedited, edited)
	c.current.Data = data
	v := c.view()
	v.Dropped = max(rowsBefore-rowsOf(report, field), 0)
	// A value is lost either on its way to the fresh packet, or when that is written.
	v.Notes = append(v.Notes, warningNotes(report, slices.Concat(report.Values.Warnings(), fresh.Warnings()))...)
	if rewritten != "" {
		v.Notes = append(v.Notes, "the bytes of "+textfile.Escape(rewritten)+" had to be written anew")
	}
	return v, nil
}

func (r *editRequest) field(spans []workbench.Span) (*workbench.Span, error) {
	isMeant := func(s workbench.Span) bool { return workbench.HasValue(s.Span) && (r.Path == "" || s.Path == r.Path) }
	if r.Span >= 0 && r.Span < len(spans) && isMeant(spans[r.Span]) {
		return &spans[r.Span], nil
	}
	i := slices.IndexFunc(spans, isMeant)
	if r.Path == "" || i < 0 {
		return nil, errors.New("there is no such field")
	}
	return &spans[i], nil
}

// rowsOf returns the number of rows that a field counts, or 0 if it is no count.
func rowsOf(r *workbench.Report, s *workbench.Span) int {
	if len(s.Field.Counts) == 0 {
		return 0
	}
	n, _ := r.Values.GetLength(s.Handle, s.Rows...)
	return n
}

// store gives a field the value of the request.
func (r *editRequest) store(report *workbench.Report, s *workbench.Span) (err error) {
	value := r.json(s)
	if r.Box != nil {
		value, err = r.Box.json(report, s)
	}
	if err == nil {
		err = report.Values.SetJSON(s.Handle, value, s.Rows...)
	}
	// The page shows the error beside the field, so the struct and the path are left out.
	var inField *packet.FieldError
	if errors.As(err, &inField) {
		return inField.Err
	}
	return err
}

// json returns Value, in which the quotes around a string may have been left out.
func (r *editRequest) json(s *workbench.Span) []byte {
	node, err := jsontree.Parse([]byte(r.Value))
	takesText := s.Type.IsString() || workbench.IsRaw(s.Type)
	switch {
	case takesText && (err != nil || node.Kind != jsontree.String && node.Kind != jsontree.Object):
		return jsontree.AppendString(nil, r.Value)
	case err != nil:
		return jsontree.AppendString(nil, strings.TrimSpace(r.Value))
	}
	return []byte(r.Value)
}

// jsonOf returns the JSON of a value. For a float or for chars, the value as it is shown
// is easier to read, so that is used if it is valid JSON.
func jsonOf(r *workbench.Report, s *workbench.Span) string {
	f := s.Field
	if (f.Type.IsFloat() && f.Elements == 1 || f.Type == types.DataStructChar) && json.Valid([]byte(s.Value)) {
		return s.Value
	}
	return string(r.JSON(s.Span))
}

// warningNotes returns a note for each of the first few warnings that differ.
func warningNotes(r *workbench.Report, warnings []*packet.FieldError) (notes []string) {
	for _, warning := range warnings {
		switch note := textfile.Escape(fmt.Sprintf("%s: %v", r.ShownPath(warning.Field), warning.Err)); {
		case slices.Contains(notes, note):
		case len(notes) == maxWarnings:
			return append(notes, "there are more warnings")
		default:
			notes = append(notes, note)
		}
	}
	return notes
}

// encode writes the values of a report. It passes them through a fresh packet, which has
// no marks from the earlier values, and returns that packet too.
func (c *chosen) encode(r *workbench.Report) ([]byte, *packet.PacketStruct, error) {
	fields, err := r.Values.MarshalJSON()
	if err != nil {
		return nil, nil, err
	}
	fresh, err := c.bench.InstanceFor(r.Packet, r.Definition.Name)
	if err != nil {
		return nil, nil, err
	}
	if err := fresh.UnmarshalJSON(fields); err != nil {
		return nil, nil, err
	}
	data, err := fresh.Serialize()
	return data, fresh, err
}
