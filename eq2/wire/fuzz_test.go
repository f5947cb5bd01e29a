package wire_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var fuzzClients = []types.Version{373, 546, 561, 600, 1096, 1208, 60114}

// appendFuzzed adds a packet to the input of FuzzReceiver. The envelope of a command is left off
// and made again, so that a change of length does not stop there.
func appendFuzzed(tb testing.TB, input []byte, l *link, s sent) []byte {
	tb.Helper()
	require.NoError(tb, s.err)
	m, err := l.config.Opcodes.Split(s.opcode, s.payload, l.client)
	require.NoError(tb, err)
	for _, n := range []uint16{m.Opcode, m.InnerOpcode, uint16(len(m.Body))} {
		input = binary.LittleEndian.AppendUint16(input, n)
	}
	return append(input, m.Body...)
}

func addSmallSeeds(f *testing.F, config wire.Config) {
	f.Helper()
	for i, client := range fuzzClients {
		l := newLink(f, config, client)
		item := wire.Item{Packet: l.fill("WS_ItemGeneric", `{"name":"gem"}`)}
		var input []byte
		for _, s := range []sent{
			l.create(1, 5), l.update(l.moved(1, 6)), l.send("WS_DestroyGhostCmd", `{"spawn_index":1}`),
			l.send(sheet, `{"level":3}`), l.send("WS_CharacterPet", `{}`), l.send(inventory, `{"rows":[{"id":1}]}`),
			l.send("WS_ItemGeneric", `{}`), l.send(mailList, `{"mails":[{"end_tag3":255},{}]}`, item),
			result(l.AppendMovement(nil, wire.Move{Data: make([]byte, 152)})), result(l.AppendCharacterList(nil, wire.Account{}, nil)),
		} {
			if s.err == nil { // Some clients lack some of these.
				input = appendFuzzed(f, input, l, s)
			}
		}
		f.Add(uint8(i), input)
	}
}

// addRecordedSeeds adds each recorded connection in pieces, which the fuzzer is quicker with.
func addRecordedSeeds(f *testing.F, config wire.Config) {
	f.Helper()
	for _, c := range reference.Connections(f) {
		l := newLink(f, config, types.Version(c.Client))
		for packets := range slices.Chunk(c.Packets[1:], 6) {
			var input []byte
			for _, p := range packets {
				opcode, err := config.Opcodes.Opcode(p.Opcode, l.client)
				input = appendFuzzed(f, input, l, sent{opcode, p.Payload, err})
			}
			f.Add(uint8(fuzzReal|slices.Index(fuzzClients, l.client)), input)
		}
	}
}

// The bits of the fuzzed setting, above those of the client.
const (
	fuzzReal = 8 << iota
	fuzzKeep
)

// FuzzReceiver gives a run of packets to one receiver, with the small definitions or the real ones.
func FuzzReceiver(f *testing.F) {
	small := smallConfig(f)
	addSmallSeeds(f, small)
	emulator := small
	if _, ok := reference.Find("eq2/wire.jsonl.gz"); ok {
		emulator = realConfig(f, "world")
		addRecordedSeeds(f, emulator)
	}
	f.Fuzz(func(t *testing.T, setting uint8, input []byte) {
		config, client := small, fuzzClients[int(setting%fuzzReal)%len(fuzzClients)]
		if setting&fuzzReal != 0 {
			config = emulator
		}
		config.MaxState, config.KeepGhosts, config.KeepRows = 1<<16, setting&fuzzKeep != 0, setting&fuzzKeep != 0
		_, receiver := ends(t, config, client)
		_, _, _ = config.ProbeVersion(wire.WorldRequest, input)
		for len(input) >= 6 {
			opcode, inner := binary.LittleEndian.Uint16(input), binary.LittleEndian.Uint16(input[2:])
			end := min(6+int(binary.LittleEndian.Uint16(input[4:])), len(input))
			payload := slices.Clone(input[6:end])
			if inner != 0 {
				payload = eq2.Wrap(payload, "", inner, client)
			}
			input = input[end:]
			checkReceive(t, receiver, opcode, payload)
		}
	})
}

// checkReceive checks that the payload is not changed, that an error says where, and that the parts of a sound packet decode.
func checkReceive(t *testing.T, receiver *wire.Receiver, opcode uint16, payload []byte) {
	t.Helper()
	before := slices.Clone(payload)
	got, err := receiver.Receive(types.Both, opcode, payload)
	require.Equal(t, before, payload)
	var fault *wire.Error
	switch {
	case errors.As(err, &fault):
		require.True(t, fault.Packet != "" && fault.Part != "" && fault.Offset >= 0 && fault.Offset <= len(got.Body), "%v", err)
	case err != nil:
		require.True(t, errors.Is(err, eq2.ErrNoOpcode) || strings.Contains(err.Error(), "envelope at byte"), "%v", err)
	default:
		for _, part := range got.Parts {
			if part.Struct != "" {
				_, err := receiver.Load(part)
				require.NoError(t, err)
			}
		}
	}
}
