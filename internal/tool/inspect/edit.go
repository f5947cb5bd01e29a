package inspect

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// maxWarnings is the most warnings that an edit shows, since all notes share one line.
const maxWarnings = 3

type editRequest struct {
	packetRequest
	Span  int    `json:"span"`
	Value string `json:"value"`
}

// edit gives one field a new value, and returns the view of the new bytes.
func (s *Server) edit(request editRequest) (*view, error) {
	c, err := s.choose(request.packetRequest)
	if err != nil {
		return nil, err
	}
	report := c.bench.Decode(c.current)
	if report.Values == nil || report.Err != nil {
		return nil, errors.New("only a packet that decodes can be edited")
	}
	spans := report.Spans()
	if request.Span < 0 || request.Span >= len(spans) || !workbench.HasValue(spans[request.Span].Span) {
		return nil, errors.New("there is no such field")
	}
	unedited, _, _ := c.encode(report, spans) // After an error, unedited differs too.
	if err := store(report.Values, spans[request.Span].Span, request.Value); err != nil {
		return nil, err
	}
	data, fresh, err := c.encode(report, spans)
	if err != nil {
		return nil, err
	}
	c.current.Data = data
	v := c.view()
	// A value is lost either on its way to the fresh packet, or when that is written.
	v.Notes = append(v.Notes, warningNotes(slices.Concat(report.Values.Warnings(), fresh.Warnings()))...)
	if !bytes.Equal(unedited, report.Packet.Data) {
		v.Notes = append(v.Notes, "encoding has also reset bytes that no value holds, such as padding")
	}
	return v, nil
}

// warningNotes returns a note for each of the first few warnings that differ.
func warningNotes(warnings []*packet.FieldError) (notes []string) {
	for _, warning := range warnings {
		switch note := textfile.Escape(warning.Field + ": " + warning.Err.Error()); {
		case slices.Contains(notes, note):
		case len(notes) == maxWarnings:
			return append(notes, "there are more warnings")
		default:
			notes = append(notes, note)
		}
	}
	return notes
}

// store sets a field to a value that the user typed as JSON. The quotes around a string
// may be left out.
func store(ps *packet.PacketStruct, s packet.Span, text string) error {
	value := []byte(text)
	node, err := jsontree.Parse(value)
	takesText := s.Type.IsString() || workbench.IsRaw(s.Type)
	switch {
	case takesText && (err != nil || node.Kind != jsontree.String && node.Kind != jsontree.Object):
		value = jsontree.AppendString(nil, text)
	case err != nil:
		value = jsontree.AppendString(nil, strings.TrimSpace(text))
	}
	// The page shows the error beside the field, so the struct and the path are left out.
	err = ps.SetJSON(s.Handle, value, s.Rows...)
	var inField *packet.FieldError
	if errors.As(err, &inField) {
		return inField.Err
	}
	return err
}

// encode writes the values of a report, and after them the bytes that it left over.
// It passes them through a fresh packet, which has no marks from the earlier values,
// and returns that packet too.
func (c *chosen) encode(r *workbench.Report, spans []workbench.Span) ([]byte, *packet.PacketStruct, error) {
	fields, err := r.Values.MarshalJSON()
	if err != nil {
		return nil, nil, err
	}
	fresh, err := c.bench.Instance(r.Definition.Name, r.Packet.Client)
	if err != nil {
		return nil, nil, err
	}
	if err := fresh.UnmarshalJSON(fields); err != nil {
		return nil, nil, err
	}
	data, err := fresh.Serialize()
	if h := r.Definition.Framing; err == nil && h.LengthWidth > 0 {
		// If the frame's length included left-over bytes, the new length includes them too.
		inside := int(spans[1].Number) - r.Consumed
		err = h.Order.PutLength(data[h.OpcodeWidth:h.OpcodeWidth+h.LengthWidth], len(data)+inside)
	}
	return append(data, r.Left()...), fresh, err
}
