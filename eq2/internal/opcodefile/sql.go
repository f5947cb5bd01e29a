package opcodefile

import (
	"cmp"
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
	id           int // -1 if there is no such column
	fewest, most int
}

// usualLayout has an id first, and may have table_data_version last.
var usualLayout = layout{[...]int{1, 2, 3, 4}, 0, 5, 6}

// newLayout also returns the name of a column that is missing, if any.
func newLayout(columns []token) (l layout, missing string) {
	l.fewest, l.most = len(columns), len(columns)
	find := func(name string) int {
		return slices.IndexFunc(columns, func(c token) bool { return strings.EqualFold(c.text, name) })
	}
	l.id = find("id")
	for i, name := range columnNames {
		l.index[i] = find(name)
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

	database string             // the one that USE has chosen
	sources  map[string]*source // the table of each database, once it has rows
	begun    int                // how many sources there have been
}

func readSQL(t *table) error {
	r := sqlReader{lexer: lexer{table: t}, created: usualLayout, sources: map[string]*source{}}
	for r.take(); r.token.kind != end; {
		switch t := r.take(); {
		case t.kind != word:
		case t.is("USE") && r.token.isValue() && !r.token.is("INDEX", "KEY"):
			r.database = r.token.text
		case t.is("INSERT"):
			r.insert(refuse)
		case t.is("REPLACE"):
			r.insert(keepLast)
		case t.is("CREATE"):
			r.create()
		case t.is("UPDATE", "DELETE", "TRUNCATE", "DROP"):
			r.change(t)
		}
	}
	return r.err
}

// target reads up to the end of a statement's table name. It returns the table's database, and
// reports whether it is the opcode table.
func (r *sqlReader) target() (database string, ok bool) {
	for r.token.is("INTO", "FROM", "OR", "REPLACE", "TABLE", "IF", "NOT", "EXISTS", "IGNORE") {
		r.take()
	}
	if !r.token.isValue() {
		return "", false
	}
	database, name := r.database, r.take().text
	if r.accept(".") {
		database, name = name, r.take().text
	}
	return database, strings.EqualFold(name, tableName)
}

// change refuses a statement that changes rows. A DROP in a database with no name is
// different: it starts the next of several dumps that were joined into one file.
func (r *sqlReader) change(verb token) {
	switch database, ok := r.target(); {
	case !ok || r.sources[database] == nil:
	case verb.is("DROP") && database == "":
		delete(r.sources, "")
	default:
		r.stop(r.errorf(verb.pos, "%s changes rows that were already read; load a dump of the finished table, and of one database", verb.text))
	}
}

// sourceOf returns the opcode table of a database, which the current statement gives rows.
func (r *sqlReader) sourceOf(database string) *source {
	if r.sources[database] == nil {
		r.sources[database] = &source{database: strings.Clone(database), pos: r.token.pos}
		r.begun++
		if r.begun > maxSources {
			r.stop(r.errorf(r.token.pos, "the dump holds more than %d opcode tables; dump one database alone", maxSources))
		}
	}
	return r.sources[database]
}

// create takes the order of the columns from CREATE TABLE. Like DROP, it may start the next dump.
func (r *sqlReader) create() {
	database, ok := r.target()
	if !ok || !r.accept("(") {
		return
	}
	if database == "" {
		delete(r.sources, "")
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
	database, ok := r.target()
	if !ok {
		return
	}
	from, l := r.sourceOf(database), r.created
	if start := r.token; start.is("(") {
		var missing string
		l, missing = newLayout(r.list())
		if missing != "" {
			r.stop(r.errorf(start.pos, "the column %s is missing", missing))
		}
	}
	r.expect("VALUES", "VALUE")
	for more := true; more && r.err == nil; more = r.accept(",") {
		r.row(from, l, repeat)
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

func (r *sqlReader) row(from *source, l layout, repeat onRepeat) {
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
	row := Row{Name: name, Opcode: uint16(number(opcodeColumn, 16)), pos: pos, source: from}
	if l.id >= 0 {
		row.ID, _ = strconv.ParseUint(values[l.id].text, 10, 63) // NULL gives 0, and both ask for the next id.
	}
	row.ID = cmp.Or(row.ID, from.lastID+1)
	from.lastID = max(from.lastID, row.ID)
	if err := r.add(versions, row, repeat); err != nil {
		r.stop(err)
	}
}
