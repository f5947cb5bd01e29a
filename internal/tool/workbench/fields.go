package workbench

import (
	"bytes"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/jsonvalue"
)

// JSON returns the value of a span as it stands in the packet's JSON. Framing and padding have none.
func (r *Report) JSON(s engine.Span) []byte {
	if s.Field == nil || s.Field.Member == nil {
		return nil
	}
	return jsonvalue.Append(nil, r.instance(), s.Field, s.Rows)
}

// Fields returns the packet's fields as a JSON object. After a failure it has only
// those that were read, so that a default is never taken for a value.
func (r *Report) Fields() ([]byte, error) {
	if r.Values != nil && r.Err == nil {
		return r.Values.MarshalJSON()
	}
	read := readFields{}
	for _, s := range r.trace(nil) {
		if value := r.JSON(s); value != nil {
			read[s.Field.Path(s.Rows)] = value
		}
	}
	if len(read) == 0 {
		return []byte("{}"), nil
	}
	return read.group(r.instance(), r.instance().Layout().Root.Group, nil), nil
}

// readFields holds the JSON of fields by their paths. Its methods give nil for a part
// of the packet in which nothing was read.
type readFields map[string][]byte

func (read readFields) group(in *engine.Instance, g *layout.Group, rows []int) []byte {
	var members [][]byte
	for _, m := range g.Members {
		if value := read.member(in, m, rows); value != nil {
			members = append(members, slices.Concat(jsonvalue.AppendString(nil, m.Key), []byte(":"), value))
		}
	}
	return enclose("{", members, "}")
}

func (read readFields) member(in *engine.Instance, m *layout.Member, rows []int) []byte {
	var items [][]byte
	isArray := false
	for _, g := range m.Reps {
		items = append(items, read.group(in, g, rows))
	}
	for _, f := range m.Fields {
		if isArray = f.IsArray(); !isArray {
			items = append(items, read[f.Path(rows)])
			continue
		}
		for row := range in.Length(f, rows) {
			items = append(items, read.group(in, m.Inner(), append(rows, row)))
		}
	}
	if !isArray && len(items) == 1 {
		return items[0]
	}
	for len(items) > 0 && items[len(items)-1] == nil {
		items = items[:len(items)-1]
	}
	for i := range items {
		if items[i] == nil {
			items[i] = []byte("{}")
		}
	}
	return enclose("[", items, "]")
}

func enclose(open string, items [][]byte, end string) []byte {
	if len(items) == 0 {
		return nil
	}
	return slices.Concat([]byte(open), bytes.Join(items, []byte(",")), []byte(end))
}
