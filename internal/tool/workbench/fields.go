package workbench

import (
	"bytes"
	"cmp"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// HasValue reports whether a span is a field with a value, and not framing or padding.
func HasValue(s packet.Span) bool { return s.Field != nil && s.Field.Key != "" }

// JSON returns the value of a span as it stands in the packet's JSON. It is nil for
// framing and padding.
func (r *Report) JSON(s packet.Span) []byte {
	if !HasValue(s) {
		return nil
	}
	value, _ := r.Values.GetJSON(s.Handle, s.Rows...) // It cannot fail on a field that was read.
	return value
}

// Fields returns the packet's fields as a JSON object. After a failure it has only
// those that were read, so that a default is never taken for a value.
func (r *Report) Fields() ([]byte, error) {
	if r.Values != nil && r.Err == nil {
		return r.Values.MarshalJSON()
	}
	root := new(readRow)
	for _, s := range r.trace() {
		if value := r.JSON(s); value != nil {
			root.find(s.Field, s.Rows).add(s.Field, value)
		}
	}
	if root.values == nil && root.arrays == nil {
		return []byte("{}"), nil
	}
	return root.object(r.Values.Layout().Fields), nil
}

// readRow holds what was read of a packet, or of one row of an array. It is built from
// the spans alone, so a count that promises more rows than were read costs nothing.
type readRow struct {
	values map[*describe.Field][]byte
	// arrays holds the rows up to the last in which a value was read. Those without one are nil.
	arrays map[*describe.Field][]*readRow
}

// find starts from the packet, and returns the row in which a field stands. It makes the
// row if it is new.
func (row *readRow) find(f *describe.Field, rows []int) *readRow {
	array := arrayAround(f)
	if array == nil {
		return row
	}
	outer, n := row.find(array, rows), rows[array.Depth]
	if outer.arrays == nil {
		outer.arrays = map[*describe.Field][]*readRow{}
	}
	list := outer.arrays[array]
	for len(list) <= n {
		list = append(list, nil)
	}
	if list[n] == nil {
		list[n] = new(readRow)
	}
	outer.arrays[array] = list
	return list[n]
}

// arrayAround returns the innermost array that holds a field, or nil.
func arrayAround(f *describe.Field) *describe.Field {
	outer := f.Parent
	for outer != nil && outer.Type != types.DataStructArray {
		outer = outer.Parent
	}
	return outer
}

func (row *readRow) add(f *describe.Field, value []byte) {
	if row.values == nil {
		row.values = map[*describe.Field][]byte{}
	}
	row.values[cmp.Or(f.Shares, f)] = value
}

// object returns the JSON of the given fields of the row, or nil if none was read.
func (row *readRow) object(fields []*describe.Field) []byte {
	if row == nil {
		return nil
	}
	var members, copies [][]byte
	for _, f := range fields {
		if f.Key == "" {
			continue
		}
		value := row.value(f)
		if f.Copies > 1 {
			copies = append(copies[:f.Index], value)
			if len(copies) < f.Copies {
				continue
			}
			value = list(copies, "{}")
		}
		if value != nil {
			members = append(members, slices.Concat(jsontree.AppendString(nil, keyAmong(f, fields)), []byte(":"), value))
		}
	}
	return enclose("{", members, "}")
}

// value returns the JSON of one field of the row, or nil if nothing in it was read.
func (row *readRow) value(f *describe.Field) []byte {
	switch {
	case f.Type == types.DataStructSubstruct:
		return row.object(f.Fields)
	case f.Type != types.DataStructArray:
		return row.values[f]
	case len(f.Fields) == 0:
		return nil
	}
	// Arrays that share their rows find them under the array that is the parent of their fields.
	rows := row.arrays[f.Fields[0].Parent]
	items := make([][]byte, len(rows))
	if !f.IsList {
		for i, inner := range rows {
			items[i] = inner.object(f.Fields)
		}
		return list(items, "{}")
	}
	element := f.Fields[slices.IndexFunc(f.Fields, func(e *describe.Field) bool { return e.Key != "" })]
	for i, inner := range rows {
		if inner != nil {
			items[i] = inner.value(element)
		}
	}
	if element.Type == types.DataStructArray && !element.Optional {
		return list(items, "[]")
	}
	return list(items, "null")
}

// list returns a JSON list that ends with the last item that is not nil, or nil if there is none.
// Empty stands for any other item that is nil.
func list(items [][]byte, empty string) []byte {
	for len(items) > 0 && items[len(items)-1] == nil {
		items = items[:len(items)-1]
	}
	for i := range items {
		if items[i] == nil {
			items[i] = []byte(empty)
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
