package eq2

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sort"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/eq2/internal/opcodefile"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// OpcodeTable holds the opcode numbers of each range of client versions.
// It never changes once read, and is safe for concurrent use. A nil or zero table supports no client.
//
// As in the C++, a client takes the lowest range that contains it, and gets the rows of every range that
// contains the first version of that one. Where those give a name two numbers, the range that starts
// later wins, and then the row with the higher id. Both ends of a range are included, so one whose
// ends are inverted contains no client. Names match in any letter case.
type OpcodeTable struct {
	ranges   []usedRange // Only ranges that some client uses are kept, so First and Last are both sorted.
	warnings []error
}

// usedRange gathers its opcodes on first use. Doing so for all ranges would take
// quadratic time and memory if many overlap.
type usedRange struct {
	opcodefile.Range
	opcodes func() *opcodeRange
}

// opcodeRange holds the opcodes that the clients of one range get.
type opcodeRange struct {
	opcodefile.Range
	numbers map[string]uint16 // by name in lower case
	names   map[uint16][]string
}

// LoadOpcodeTable reads the file at path: see [ReadOpcodeTable].
func LoadOpcodeTable(path string) (*OpcodeTable, error) {
	data, err := os.ReadFile(path)
	return newOpcodeTable(path, data, err)
}

// LoadOpcodeTableFS reads the file at path in fsys: see [ReadOpcodeTable].
func LoadOpcodeTableFS(fsys fs.FS, path string) (*OpcodeTable, error) {
	if fsys == nil {
		return newOpcodeTable(path, nil, errors.New("the file system is nil"))
	}
	data, err := fs.ReadFile(fsys, path)
	return newOpcodeTable(path, data, err)
}

// ReadOpcodeTable reads a table in either of two formats, and uses file only in errors.
//
// One is an SQL dump, from which it takes the INSERT and REPLACE statements of the table "opcodes".
// Rows without column names follow the dump's CREATE TABLE, or else the order id, version_range1,
// version_range2, name, opcode and an optional table_data_version. The other is a flat file of lines
// such as "OP_Demo=0x012C", which apply to every client; its other lines are skipped: see
// [OpcodeTable.Warnings]. Either may be compressed with gzip, and may then hold 256 MiB.
//
// It is an error if the file has no opcode, if a row is broken, or if a name has two numbers in one
// range and neither REPLACE nor INSERT IGNORE chooses between them. The tables of several databases
// in one dump are read as one. If they disagree on a number, or on ranges that overlap, the error
// says how to choose one.
func ReadOpcodeTable(file string, r io.Reader) (*OpcodeTable, error) {
	if r == nil {
		return newOpcodeTable(file, nil, errors.New("the reader is nil"))
	}
	data, err := io.ReadAll(r)
	return newOpcodeTable(file, data, err)
}

func newOpcodeTable(file string, data []byte, readErr error) (*OpcodeTable, error) {
	if readErr != nil {
		return nil, textfile.OneLine(fmt.Errorf("read opcode table %s: %w", file, readErr))
	}
	content, err := opcodefile.Parse(file, data)
	if err != nil {
		return nil, textfile.OneLine(err)
	}
	t := &OpcodeTable{}
	for _, skipped := range content.Skipped {
		t.warnings = append(t.warnings, textfile.OneLine(skipped))
	}
	for _, g := range content.Groups {
		covered := len(t.ranges) > 0 && g.Last <= t.ranges[len(t.ranges)-1].Last
		if g.First <= g.Last && !covered {
			gather := func() *opcodeRange { return newOpcodeRange(g.Range, content.Groups) }
			t.ranges = append(t.ranges, usedRange{g.Range, sync.OnceValue(gather)})
		}
	}
	return t, nil
}

// newOpcodeRange gathers the opcodes of a range from groups, which are sorted.
func newOpcodeRange(versions opcodefile.Range, groups []*opcodefile.Group) *opcodeRange {
	type candidate struct {
		*opcodefile.Row
		first types.Version
	}
	var candidates []candidate
	winners := map[string]candidate{}
	for _, g := range groups {
		if g.First > versions.First || g.Last < versions.First {
			continue
		}
		for i := range g.Rows {
			c := candidate{&g.Rows[i], g.First}
			candidates = append(candidates, c)
			rival, ok := winners[c.Folded]
			if !ok || cmp.Or(cmp.Compare(c.first, rival.first), cmp.Compare(c.ID, rival.ID)) >= 0 {
				winners[c.Folded] = c
			}
		}
	}
	r := &opcodeRange{versions, make(map[string]uint16, len(winners)), make(map[uint16][]string, len(winners))}
	for _, c := range candidates {
		if winners[c.Folded] == c {
			r.numbers[c.Folded] = c.Opcode
			r.names[c.Opcode] = append(r.names[c.Opcode], c.Name)
		}
	}
	return r
}

// Warnings names the lines of a flat file that look like opcodes and were skipped, such as
// "OP_Demo=300". It gives at most the first 20.
func (t *OpcodeTable) Warnings() []error {
	if t == nil {
		return nil
	}
	return slices.Clone(t.warnings)
}

// Supports reports whether a range contains the client. The servers refuse any other client at login.
func (t *OpcodeTable) Supports(client types.Version) bool { return t.search(client) != nil }

// Opcode returns the number of a name for a client. Its error matches [ErrNoOpcode].
func (t *OpcodeTable) Opcode(name string, client types.Version) (uint16, error) {
	r, err := t.rangeOf(client)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", textfile.Escape(name), err)
	}
	var folded [64]byte
	opcode, ok := r.numbers[string(opcodefile.AppendFolded(folded[:0], name))]
	if !ok {
		return 0, fmt.Errorf("%w named %s for client %v (%v)", ErrNoOpcode, textfile.Escape(name), client, r.Range)
	}
	return opcode, nil
}

// Names returns the names of a number for a client, range by range in the order of the file.
// Real tables give some numbers several. Its error matches [ErrNoOpcode].
func (t *OpcodeTable) Names(opcode uint16, client types.Version) ([]string, error) {
	r, err := t.rangeOf(client)
	if err != nil {
		return nil, fmt.Errorf("opcode %d: %w", opcode, err)
	}
	names, ok := r.names[opcode]
	if !ok {
		return nil, fmt.Errorf("%w numbered %d for client %v (%v)", ErrNoOpcode, opcode, client, r.Range)
	}
	return slices.Clone(names), nil
}

func (t *OpcodeTable) search(client types.Version) *opcodeRange {
	if t == nil {
		return nil
	}
	i := sort.Search(len(t.ranges), func(i int) bool { return t.ranges[i].Last >= client })
	if i == len(t.ranges) || client < t.ranges[i].First {
		return nil
	}
	return t.ranges[i].opcodes()
}

func (t *OpcodeTable) rangeOf(client types.Version) (*opcodeRange, error) {
	if r := t.search(client); r != nil {
		return r, nil
	}
	return nil, fmt.Errorf("%w: version %v is in no range of the table", ErrUnsupportedClient, client)
}
