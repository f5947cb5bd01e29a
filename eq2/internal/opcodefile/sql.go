package opcodefile

import (
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

const tableName = "opcodes"

// The columns that matter, as indexes into columnNames.
const (
	firstColumn = iota
	lastColumn
	nameColumn
	opcodeColumn
)

var columnNames = [...]string{"version_range1", "version_range2", "name", "opcode"}

// layout says where the columns that matter stand among the values of a row.
type layout struct {
	index        [len(columnNames)]int
	fewest, most int
}

// usualLayout has an id first, and may have table_data_version last.
var usualLayout = layout{[...]int{1, 2, 3, 4}, 5, 6}

// newLayout also returns the name of a column that is missing, if any.
func newLayout(columns []token) (l layout, missing string) {
	l.fewest, l.most = len(columns), len(columns)
	for i, name := range columnNames {
		l.index[i] = slices.IndexFunc(columns, func(c token) bool { return strings.EqualFold(c.text, name) })
		if l.index[i] < 0 {
			return l, name
		}
	}
	return l, ""
}

// sqlReader looks for the statements on the table wherever they start, so that
// a stray line, such as a warning that mysqldump printed, cannot hide one.
type sqlReader struct {
	lexer
	created layout  // for rows without column names
	items   []token // reused by list
}

func readSQL(t *table) error {
	r := sqlReader{lexer: lexer{table: t}, created: usualLayout}
	for r.take(); r.token.kind != end; {
		switch t := r.take(); {
		case t.kind != word:
		case t.is("INSERT"):
			r.insert(refuse)
		case t.is("REPLACE"):
			r.insert(keepLast)
		case t.is("CREATE"):
			r.create()
		case t.is("UPDATE", "DELETE", "TRUNCATE", "DROP"):
			if r.target() && len(r.groups) > 0 {
				r.stop(r.errorf(t.pos, "%s changes rows that were already read; load a dump of the finished table", t.text))
			}
		}
	}
	return r.err
}

// target reads up to the end of a statement's table name, and reports whether it is the opcode table.
func (r *sqlReader) target() bool {
	for r.token.is("INTO", "FROM", "OR", "REPLACE", "TABLE", "IF", "NOT", "EXISTS", "IGNORE") {
		r.take()
	}
	if !r.token.isValue() {
		return false
	}
	name := r.take()
	if r.accept(".") {
		name = r.take()
	}
	return strings.EqualFold(name.text, tableName)
}

// create takes the order of the columns from CREATE TABLE.
func (r *sqlReader) create() {
	if !r.target() || !r.accept("(") {
		return
	}
	var columns []token
	for depth, startsItem := 1, true; depth > 0 && r.token.kind != end; {
		t := r.take()
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case startsItem && !t.is("PRIMARY", "UNIQUE", "KEY", "INDEX", "CONSTRAINT", "FOREIGN", "FULLTEXT", "SPATIAL", "CHECK"):
			columns = append(columns, t)
		}
		startsItem = depth == 1 && t.is(",")
	}
	if l, missing := newLayout(columns); missing == "" {
		if l.index == usualLayout.index {
			l.fewest, l.most = usualLayout.fewest, max(l.most, usualLayout.most)
		}
		r.created = l
	}
}

func (r *sqlReader) insert(repeat onRepeat) {
	r.accept("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED")
	if r.accept("IGNORE") {
		repeat = keepFirst
	}
	if !r.target() {
		return
	}
	l := r.created
	if start := r.token; start.is("(") {
		var missing string
		l, missing = newLayout(r.list())
		if missing != "" {
			r.stop(r.errorf(start.pos, "the column %s is missing", missing))
		}
	}
	r.expect("VALUES", "VALUE")
	for more := true; more && r.err == nil; more = r.accept(",") {
		r.row(l, repeat)
	}
	if r.token.kind != end && !r.token.is(";", "INSERT", "REPLACE") {
		r.unexpected(`"," or ";" after a row`)
	}
}

// list reads names or values in parentheses. The result is valid until the next call.
func (r *sqlReader) list() []token {
	r.items = r.items[:0]
	r.expect("(")
	for more := true; more; more = r.accept(",") {
		negative := r.accept("-")
		if !r.token.isValue() {
			r.unexpected("a value")
		}
		item := r.take()
		if negative {
			item.text = "-" + item.text
		}
		r.items = append(r.items, item)
	}
	r.expect(")")
	return r.items
}

func (r *sqlReader) row(l layout, repeat onRepeat) {
	pos, values := r.token.pos, r.list()
	if len(values) < l.fewest || len(values) > l.most {
		r.stop(r.errorf(pos, "the row has %d values, want %d", len(values), min(max(len(values), l.fewest), l.most)))
		return
	}
	nameToken := values[l.index[nameColumn]]
	name := nameToken.unescaped()
	if nameToken.kind != quoted {
		r.stop(r.errorf(nameToken.pos, "name is %v, want a string in quotes", nameToken))
	}
	number := func(column, bits int) uint64 {
		t := values[l.index[column]]
		digits, base := strings.TrimSpace(t.text), 10
		if hex, ok := strings.CutPrefix(digits, "0x"); ok {
			digits, base = hex, 16
		}
		n, err := strconv.ParseUint(digits, base, bits)
		if err != nil {
			r.stop(r.errorf(t.pos, "%s of %v is %v, want a number from 0 to %d", columnNames[column], nameToken, t, uint64(1)<<bits-1))
		}
		return n
	}
	versions := Range{types.Version(number(firstColumn, 32)), types.Version(number(lastColumn, 32))}
	if err := r.add(versions, name, uint16(number(opcodeColumn, 16)), pos, repeat); err != nil {
		r.stop(err)
	}
}
