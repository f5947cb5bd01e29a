package main

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// record prints what succeeds. What the release refused is no promise to its users.
func record() {
	noise := noisePackets()
	for _, set := range slices.Sorted(slices.Values(setNames())) {
		if !note(fact{Set: set, Action: loadSet}) {
			continue
		}
		vectors := readVectors(family(set))
		for _, d := range loaded[set].Definitions() {
			for _, client := range []types.Version{d.Version, types.Latest} {
				recordStruct(fact{Set: set, Struct: d.Name, Client: client.String()}, noise)
			}
		}
		for _, v := range vectors {
			recordPacket(fact{Set: set, Struct: v.Struct, Client: v.Client.String()}, v.Hex)
		}
	}
}

// recordStruct records a struct with no values, and with those that it reads from each input.
func recordStruct(f fact, inputs []string) {
	note(f.with(blank, ""))
	note(f.with(newValue, ""))
	var packets []string
	if packet, err := perform(f.with(blank, "")); err == nil {
		packets = append(packets, packet)
	}
	for _, input := range inputs {
		if packet, err := perform(f.with(rewrite, input)); err == nil && !slices.Contains(packets, packet) {
			packets = append(packets, packet)
		}
	}
	for _, packet := range packets {
		recordPacket(f, packet)
	}
}

// recordPacket leaves out a packet or a JSON document that does not give its own bytes
// back. That is a fault of the release, or a loss by design, and may be mended.
func recordPacket(f fact, packet string) {
	if !gives(f.with(rewrite, packet), packet) {
		return
	}
	note(f.with(rewrite, packet))
	note(f.with(throughType, packet))
	if text, err := perform(f.with(toJSON, packet)); err == nil && gives(f.with(fromJSON, text), packet) {
		note(f.with(toJSON, packet))
		note(f.with(fromJSON, text))
	}
}

func (f fact) with(action, input string) fact {
	f.Action, f.Input = action, input
	return f
}

func gives(f fact, want string) bool {
	result, err := perform(f)
	return err == nil && result == want
}

// note prints a fact if its action succeeds, and reports whether it did.
func note(f fact) bool {
	result, err := perform(f)
	if err == nil {
		emit(f, result)
	}
	return err == nil
}

// noisePackets returns input for any struct. Most of its random bytes are small, so
// that counts and lengths often fit.
func noisePackets() []string {
	const common = "\x00\x00\x00\x00\x00\x01\x01\x02\x03a\xff"
	random := rand.New(rand.NewPCG(1, 2))
	packets := make([]string, 10)
	for i := range packets {
		data := make([]byte, 1024)
		for j := range data {
			data[j] = common[random.IntN(len(common))]
		}
		packets[i] = hex.EncodeToString(data)
	}
	// These hold the floats that JSON has no number for: the infinities, and a NaN.
	return append(packets, strings.Repeat("0000807f", 256), strings.Repeat("000080ff", 256), strings.Repeat("ff", 1024))
}

type vector struct {
	Struct, Hex string
	Client      types.Version
}

// readVectors returns the release's test vectors of a family, if it has any.
func readVectors(family string) []vector {
	file, err := os.Open("testdata/" + family + "/vectors.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	check(err)
	defer file.Close()
	var vectors []vector
	for lines := json.NewDecoder(file); lines.More(); {
		var v vector
		check(lines.Decode(&v))
		vectors = append(vectors, v)
	}
	return vectors
}
