package reference

import (
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"os"
	"testing"
)

// Connection is one EverQuest II connection, as the emulator's routines sent it.
type Connection struct {
	ID      string
	Client  uint32
	Defs    string // the set, for [Definitions]
	Packets []Packet
}

// Packet is one recorded packet.
type Packet struct {
	Direction, Opcode, Inner, Kind string
	Payload                        Hex
	Parts                          []Part
	// Plain is the data of a movement that has no part.
	Plain Hex

	SpawnIndex    uint16 `json:"spawn_index"`
	Time          uint32
	AccountID     uint32 `json:"account_id"`
	MaxCharacters uint32 `json:"max_characters"`
}

// Part is one struct of a recorded packet, before any packing, XOR, cut or doubling.
type Part struct {
	Struct         string
	Body           Hex
	Flags, Exclude []string

	SpawnIndex uint16 `json:"spawn_index"`
	Time       *uint32
	// Cut is not 0 for an embedded item.
	Cut    int
	Field  string
	Count  uint8
	ItemID uint32 `json:"item_id"`
}

// Hex is bytes that JSON holds as a string of hex.
type Hex []byte

// UnmarshalText decodes hex.
func (h *Hex) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

// Connections returns the recorded connections, and skips the test when they are missing.
// Their opcode numbers are in the file "eq2/wire-opcodes.conf".
func Connections(tb testing.TB) (all []Connection) {
	tb.Helper()
	file, err := os.Open(Path(tb, "eq2/wire.jsonl.gz"))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	for decoder := json.NewDecoder(text); decoder.More(); {
		var c Connection
		if err := decoder.Decode(&c); err != nil {
			tb.Fatal(err)
		}
		all = append(all, c)
	}
	return all
}
