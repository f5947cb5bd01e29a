package wire

import (
	"fmt"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// endTags are the fields of a mail that stand in the place of its item.
var endTags = []string{"end_tagx", "end_tag2", "end_tag3"}

// hostWalker finds the places of the items in a host's body. A decode cannot, because it stops at
// the first item. The walker only steps over fields, by the sizes in their description.
type hostWalker struct {
	body   []byte
	at     int
	stack  []walkLevel
	counts []arrayCount
}

// walkLevel is the progress through a struct, a substruct or the rows of an array.
type walkLevel struct {
	fields    []*describe.Field
	next      int
	row, rows int
	isArray   bool
}

// arrayCount is the number of rows that the last count of an array gave.
type arrayCount struct {
	array *describe.Field
	rows  int
}

// itemPlace is an item field that the walker has reached.
type itemPlace struct {
	field *describe.Field
	// tags are the end tags after it that an item replaces, and tagSize is their size. The walker
	// leaves it to its caller to step over them.
	tags    []*describe.Field
	tagSize int
}

func (w *hostWalker) start(l *describe.Layout, body []byte) {
	*w = hostWalker{body: body, stack: append(w.stack[:0], walkLevel{fields: l.Fields, rows: 1}), counts: w.counts[:0]}
}

// next walks to the next item. At the end of the struct, the place has no field.
func (w *hostWalker) next() (itemPlace, error) {
	for len(w.stack) > 0 {
		level := &w.stack[len(w.stack)-1]
		if level.next == len(level.fields) {
			level.next, level.row = 0, level.row+1
		}
		if level.row >= level.rows {
			w.stack = w.stack[:len(w.stack)-1]
			continue
		}
		if len(level.fields) == 0 {
			continue
		}
		f := level.fields[level.next]
		level.next++
		if f.Type == types.DataStructItem && f.Condition == "" {
			return level.place(f), nil
		}
		if err := w.step(f); err != nil {
			return itemPlace{}, fmt.Errorf("%s at byte %d: %w", w.path(f), w.at, err)
		}
	}
	return itemPlace{}, nil
}

func (level *walkLevel) place(item *describe.Field) itemPlace {
	place, first := itemPlace{field: item}, level.next
	for _, f := range level.fields[first:] {
		if f.Condition == "" || f.BitSize == describe.Unknown || !slices.Contains(endTags, f.Name) {
			break
		}
		place.tagSize += int(f.BitSize / 8)
		level.next++
	}
	place.tags = level.fields[first:level.next]
	return place
}

// step steps over a field, or into it.
func (w *hostWalker) step(f *describe.Field) error {
	switch {
	case f.Condition == "never":
	case f.Condition != "":
		return unwalkable(f)
	case f.Type == types.DataStructSubstruct:
		w.stack = append(w.stack, walkLevel{fields: f.Fields, rows: 1})
	case f.Type == types.DataStructArray:
		rows := f.Rows
		if i := w.countOf(f); i >= 0 {
			rows = w.counts[i].rows
		}
		if rows == describe.Unknown && f.HasRows {
			return unwalkable(f)
		}
		w.stack = append(w.stack, walkLevel{fields: f.Fields, rows: rows, isArray: true})
	case f.BitSize != describe.Unknown && f.BitSize%8 == 0:
		return w.stepFixed(f)
	case f.Type.IsString():
		_, size, err := f.Text.Consume(w.body[w.at:])
		if err != nil {
			return err
		}
		w.at += size
	default:
		return unwalkable(f)
	}
	return nil
}

func unwalkable(f *describe.Field) error {
	return fmt.Errorf("%s:%d: a struct with items can have only plain numbers, strings and counted arrays, with no conditions", f.File, f.Line)
}

func (w *hostWalker) stepFixed(f *describe.Field) error {
	data, err := take(w.body, w.at, int(f.BitSize/8))
	if err != nil {
		return err
	}
	for _, array := range f.Counts {
		rows := unsigned(data)
		if rows > math.MaxUint16 {
			return fmt.Errorf("%w: %d rows, of at most %d", eq2.ErrLimit, rows, math.MaxUint16)
		}
		if i := w.countOf(array); i >= 0 {
			w.counts[i].rows = int(rows)
		} else {
			w.counts = append(w.counts, arrayCount{array, int(rows)})
		}
	}
	w.at += len(data)
	return nil
}

func (w *hostWalker) countOf(array *describe.Field) int {
	return slices.IndexFunc(w.counts, func(c arrayCount) bool { return c.array == array })
}

// path returns the path of a field in the rows that the walker is in.
func (w *hostWalker) path(f *describe.Field) string {
	var rows []int
	for _, level := range w.stack {
		if level.isArray {
			rows = append(rows, level.row)
		}
	}
	return f.Path(rows...)
}

// lacksItem reports whether the end tags of a mail, at the walker's place, say that it has no item.
func (w *hostWalker) lacksItem() bool {
	const markAt, mark = 4, 0xff
	return w.at+markAt < len(w.body) && w.body[w.at+markAt] == mark
}
