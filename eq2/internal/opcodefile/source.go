package opcodefile

import (
	"cmp"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// maxSources is how many opcode tables a dump may hold.
const maxSources = 64

// source is one opcode table of a dump. The login and the world database have one each, and a dump
// may hold both. They are read as one, unless that would change what either gives a client.
type source struct {
	database string // empty if the dump does not name it
	pos      int    // of its first INSERT
	lastID   uint64
}

// checkOverlaps refuses overlapping ranges that not all the same sources have. A client would
// get the numbers of a mixture that neither server uses.
func (t *table) checkOverlaps(sorted []*Group) error {
	var widest *Group // the one that ends last, of those so far
	for _, g := range sorted {
		if g.First > g.Last {
			continue
		}
		if widest != nil && g.First <= widest.Last {
			for _, pair := range [][2]*Group{{g, widest}, {widest, g}} {
				i := slices.IndexFunc(pair[0].sources, func(s *source) bool { return !slices.Contains(pair[1].sources, s) })
				if i >= 0 {
					err := t.errorf(g.Rows[0].pos, "%v overlap %v on line %d", g.Range, widest.Range, t.line(widest.Rows[0].pos))
					return t.adviseChoice(err, pair[0].sources[i], pair[1].sources[0])
				}
			}
		}
		if widest == nil || g.Last > widest.Last {
			widest = g
		}
	}
	return nil
}

// adviseChoice says how to choose, if the rows that err is about come from two sources.
func (t *table) adviseChoice(err error, a, b *source) error {
	if a == b {
		return err
	}
	if a.pos > b.pos {
		a, b = b, a
	}
	return fmt.Errorf("%w: the dump holds two opcode tables that differ, of %s and of %s; "+
		"choose one: delete the other from the file, or dump one database alone with 'mysqldump %s %s'",
		err, t.describe(a), t.describe(b), cmp.Or(textfile.Clip(b.database), "DATABASE"), tableName)
}

func (t *table) describe(s *source) string {
	if s.database == "" {
		return fmt.Sprintf("the database from line %d on", t.line(s.pos))
	}
	return fmt.Sprintf("the database %s from line %d on", textfile.Clip(s.database), t.line(s.pos))
}
