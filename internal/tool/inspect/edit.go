package inspect

import (
	"bytes"
	"errors"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

type editRequest struct {
	packetRequest
	Span  int    `json:"span"`
	Value string `json:"value"`
}

func instance(r *workbench.Report) *engine.Instance { return private.Of(r.Values) }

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
	if request.Span < 0 || request.Span >= len(spans) || report.JSON(spans[request.Span].Span) == nil {
		return nil, errors.New("there is no such field")
	}
	unedited, _ := c.encode(report, spans) // An error also means that it is not the same.
	if err := store(instance(report), spans[request.Span].Span, request.Value); err != nil {
		return nil, err
	}
	if c.current.Data, err = c.encode(report, spans); err != nil {
		return nil, err
	}
	v := c.view()
	if !bytes.Equal(unedited, report.Packet.Data) {
		v.Notes = append(v.Notes, "encoding has also reset bytes that no value holds, such as padding")
	}
	return v, nil
}

// store takes a value as JSON. The quotes around a string may be left out.
func store(in *engine.Instance, s engine.Span, text string) error {
	f := s.Field
	node, err := jsontree.Parse([]byte(text))
	switch {
	case f.Storage != layout.InImage && (err != nil || node.Kind != jsontree.String && node.Kind != jsontree.Object):
		node = &jsontree.Node{Kind: jsontree.String, Text: text}
	case err != nil:
		node = &jsontree.Node{Kind: jsontree.String, Text: strings.TrimSpace(text)}
	}
	if err := jsonvalue.Store(in, f, s.Rows, node); err != nil {
		return err
	}
	// A classic array would lose its values to a count that disagrees with its rows.
	for _, array := range f.Counts {
		if array.IsClassicArray() && array.Body == f.Body {
			if err := in.SetRows(array, s.Rows, int(min(in.Count(array, s.Rows).Bits, 1<<31-1)), false); err != nil {
				return err
			}
		}
	}
	return nil
}

// encode writes the values of a report, and after them the bytes that it left over.
// It passes them through a fresh packet, which has no marks from the earlier values.
func (c *chosen) encode(r *workbench.Report, spans []workbench.Span) ([]byte, error) {
	fields, err := r.Values.MarshalJSON()
	if err != nil {
		return nil, err
	}
	fresh, err := c.bench.Instance(r.Definition.Name, r.Packet.Client)
	if err != nil {
		return nil, err
	}
	if err := fresh.UnmarshalJSON(fields); err != nil {
		return nil, err
	}
	data, err := fresh.Serialize()
	if h := r.Definition.Framing.Header; err == nil && h.LengthWidth > 0 {
		// The frame's length goes on counting the left-over bytes that it did.
		inside := int(spans[1].Number) - r.Consumed
		err = h.Order.PutLength(data[h.OpcodeWidth:h.Size()], len(data)+inside)
	}
	return append(data, r.Left()...), err
}
