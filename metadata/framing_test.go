package metadata_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func setOf(sb *builder.StructBuilder) *catalog.Set { return private.Of(sb).Current() }

// columns returns some columns of each row of a TSV file, joined by spaces.
func columns(t *testing.T, name string, wanted ...int) (rows []string) {
	t.Helper()
	data, err := os.ReadFile("../testdata/uo/" + name)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		var row []string
		for _, i := range wanted {
			row = append(row, cells[i])
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return rows[1:]
}

func TestUltimaTablesEqualTheirSources(t *testing.T) {
	p := setOf(load(t, builder.Protocol("uo"))).Protocol
	var lengths []string
	for opcode := range uint32(256) {
		for _, row := range p.Lengths[opcode] {
			length := strconv.Itoa(row.Length)
			if row.Length == schema.Variable {
				length = "variable"
			}
			lengths = append(lengths, fmt.Sprintf("0x%02X %v %s", opcode, max(row.From, types.Dotted(0, 0, 0, 0)), length))
		}
	}
	assert.Equal(t, columns(t, "packet-lengths.tsv", 0, 1, 2), lengths)
	assert.Equal(t, columns(t, "huffman.tsv", 2), p.Huffman)
}

// clients returns each version at which a table or a struct changes, and the one before.
func clients(set *catalog.Set) []types.Version {
	changes := []types.Version{types.Latest}
	for _, s := range set.Structs {
		changes = append(changes, s.Breaks...)
	}
	for _, rows := range set.Protocol.Lengths {
		for _, row := range rows[1:] {
			changes = append(changes, row.From)
		}
	}
	slices.Sort(changes)
	changes = slices.Compact(changes)
	for _, v := range changes {
		changes = append(changes, v-1)
	}
	return changes
}

func TestStructsAgreeWithTheLengthTable(t *testing.T) {
	versions := clients(setOf(load(t, builder.Protocol("uo-full"))))
	for _, protocol := range []string{"uo-full", "moongate-full"} {
		sb := load(t, builder.Protocol(protocol))
		set := setOf(sb)
		for _, s := range set.Structs {
			if !s.Framing.HasOpcode() || s.Framing.ByNameOnly {
				continue
			}
			for _, client := range versions {
				if client < s.Version || protocol == "uo-full" && s.Name == "TimeSyncResponse" && client < types.Dotted(7, 0, 9, 0) {
					continue // These clients do not know the packet, and the table gives its opcode another length.
				}
				got := schema.Variable
				if s.Framing.Header.Length() == nil {
					ps, err := sb.GetStruct(s.Name, client)
					require.NoError(t, err)
					data, err := ps.Serialize()
					require.NoError(t, err)
					got = len(data)
				}
				want, _ := set.Protocol.Length(s.Framing.Opcodes[0], client)
				assert.Equal(t, want, got, "%s %s for %v", protocol, s.Name, client)
			}
		}
	}
}

func TestMoongateHasItsDocumentedLengthsForEveryClient(t *testing.T) {
	documented := map[uint32]int{
		0xEF: 21, 0x80: 62, 0xA0: 3, 0x91: 65, 0x5D: 73, 0xF8: 106, 0x02: 7, 0xC8: 2, 0x07: 7, 0x08: 14,
		0x13: 10, 0x09: 5, 0x06: 5, 0x34: 10, 0x73: 2, 0xB5: 64, 0x6C: 19, 0x8C: 11, 0x1B: 37, 0xB9: 5,
		0x55: 1, 0x22: 3, 0x21: 8, 0x5B: 4, 0xF2: 13, 0x20: 19, 0x2E: 15, 0x24: 9, 0x88: 66, 0xF3: 24,
		0x23: 26, 0x76: 16, 0xBC: 3, 0x4F: 2, 0x4E: 6, 0x6D: 3, 0x65: 4, 0x54: 12, 0x70: 28, 0xC0: 36,
		0xC7: 49,
	}
	for _, opcode := range []uint32{0x11, 0x3A, 0x3C, 0x66, 0x78, 0xA8, 0xA9, 0xAD, 0xAE, 0xB0, 0xB3, 0xBD, 0xBF, 0xD6, 0xDD, 0xF1} {
		documented[opcode] = schema.Variable
	}
	moongate := setOf(load(t, builder.Protocol("moongate"))).Protocol
	for _, client := range clients(setOf(load(t, builder.Protocol("uo")))) {
		for opcode, want := range documented {
			got, _ := moongate.Length(opcode, client)
			assert.Equal(t, want, got, "0x%02X for %v", opcode, client)
		}
	}
}

func TestMMOSGNamesAndOpcodesAreThoseOfTheManifest(t *testing.T) {
	type operation struct {
		Name   string `json:"name"`
		Opcode uint32 `json:"opcode"`
	}
	type table struct {
		Operations []operation `json:"operations"`
	}
	var manifest struct {
		Name     string `json:"application_name"`
		Incoming table  `json:"incoming_protocol"`
		Outgoing table  `json:"outgoing_protocol"`
	}
	data, err := os.ReadFile("../testdata/mmosg/manifest.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &manifest))

	set := setOf(load(t, builder.Protocol("mmosg")))
	got := map[types.Direction][]operation{}
	for _, s := range set.Structs {
		got[s.Framing.Direction] = append(got[s.Framing.Direction], operation{cmp.Or(s.OpcodeName, s.Name), s.Framing.Opcodes[0]})
	}
	assert.Equal(t, manifest.Name, set.Protocol.Name)
	assert.Equal(t, map[types.Direction][]operation{types.ToServer: manifest.Incoming.Operations, types.ToClient: manifest.Outgoing.Operations}, got)
}
