package wire_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var realConfigs = map[string]wire.Config{}

// realConfig returns the emulator's "world" or "login" definitions, with the opcodes of the recordings.
func realConfig(tb testing.TB, set string) wire.Config {
	tb.Helper()
	if c, ok := realConfigs[set]; ok {
		return c
	}
	sb := builder.NewStructBuilder()
	for _, file := range reference.Definitions(tb, set) {
		require.NoError(tb, sb.ProcessXMLFile(file))
	}
	opcodes, err := eq2.LoadOpcodeTable(reference.Path(tb, "eq2/wire-opcodes.conf"))
	require.NoError(tb, err)
	realConfigs[set] = wire.Config{Builder: sb, Opcodes: opcodes}
	return realConfigs[set]
}

// replay is one recorded connection, with both its ends.
type replay struct {
	reference.Connection
	config   wire.Config
	client   types.Version
	sender   *wire.Sender
	receiver *wire.Receiver
}

func newReplay(tb testing.TB, c reference.Connection) *replay {
	tb.Helper()
	r := &replay{Connection: c, config: realConfig(tb, c.Defs), client: types.Version(c.Client)}
	r.sender, r.receiver = ends(tb, r.config, r.client)
	return r
}

func (r *replay) opcode(tb testing.TB, p reference.Packet) uint16 {
	tb.Helper()
	opcode, err := r.config.Opcodes.Opcode(p.Opcode, r.client)
	require.NoError(tb, err)
	return opcode
}

func (r *replay) receive(tb testing.TB, p reference.Packet) wire.Received {
	tb.Helper()
	direction, err := types.ParseDirection(p.Direction)
	require.NoError(tb, err)
	got, err := r.receiver.Receive(direction, r.opcode(tb, p), p.Payload)
	require.NoError(tb, err)
	return got
}

// lacksHost reports whether a packet is a list of mail with both kinds of row, whose own body was not recorded.
func lacksHost(p reference.Packet) bool { return p.Kind == "mail" && p.Parts[0].Cut > 0 }

func TestReceiverGivesEveryBody(t *testing.T) {
	for _, c := range reference.Connections(t) {
		t.Run(c.ID, func(t *testing.T) {
			r := newReplay(t, c)
			for i, p := range c.Packets {
				got, where := r.receive(t, p), fmt.Sprintf("packet %d, %s", i, p.Kind)
				for _, part := range got.Parts {
					if part.Struct != "" {
						values, err := r.receiver.Load(part)
						require.NoError(t, err, where)
						assert.Zero(t, values.LeftOver(), where)
					}
				}
				checkFacts(t, p, got, where)
				switch {
				case p.Plain != nil:
					p.Parts = []reference.Part{{Body: p.Plain}}
				case lacksHost(p):
					got.Parts = got.Parts[1:]
				case got.Kind == wire.Plain:
					require.Contains(t, []string{"plain", "version-probe", "login-reply"}, p.Kind)
					got.Parts[0].Struct = p.Parts[0].Struct
				}
				require.Len(t, got.Parts, len(p.Parts), where)
				for k, want := range p.Parts {
					checkPart(t, r.client, want, got.Parts[k], where)
				}
			}
		})
	}
}

func checkFacts(t *testing.T, want reference.Packet, got wire.Received, where string) {
	t.Helper()
	if got.Kind != wire.GhostDestroy {
		assert.Equal(t, want.SpawnIndex, got.SpawnIndex, where)
	}
	assert.Equal(t, want.Time, got.Time, where)
	assert.Equal(t, wire.Account{ID: want.AccountID, MaxCharacters: want.MaxCharacters, AdventureBonus: got.Account.AdventureBonus}, got.Account, where)
}

func checkPart(t *testing.T, client types.Version, want reference.Part, got wire.Part, where string) {
	t.Helper()
	assert.Equal(t, want.Struct, got.Struct, where)
	assert.Equal(t, []byte(want.Body), got.Body, where)
	assert.Equal(t, want.Flags, got.Flags, where)
	assert.Len(t, got.Excluded, len(want.Exclude), where)
	assert.Equal(t, want.SpawnIndex, got.SpawnIndex, where)
	assert.Equal(t, want.ItemID, got.ID, where)
	assert.Equal(t, want.Field, got.Field[strings.LastIndex(got.Field, ".")+1:], where)
	if assert.Equal(t, want.Time != nil, got.Player, where) && got.Player {
		assert.Equal(t, *want.Time, got.Time, where)
	}
	if client == 546 || client == 561 {
		assert.Equal(t, want.Count, got.Count, where)
	}
}

func TestProbeFindsEveryVersion(t *testing.T) {
	for _, c := range reference.Connections(t) {
		first := c.Packets[0]
		version, request, err := realConfig(t, c.Defs).ProbeVersion(first.Parts[0].Struct, first.Payload)
		require.NoError(t, err, c.ID)
		assert.EqualValues(t, c.Client, version, c.ID)
		assert.Zero(t, request.LeftOver(), c.ID)
	}
}

// A filler turns a part into a packet to send.
type filler func(tb testing.TB, r *replay, part reference.Part) eq2.Packet

// generated holds a filler for each struct, but only in the test binary that TestSenderTakesGeneratedStructs builds.
var generated map[string]filler

func fillInstance(tb testing.TB, r *replay, part reference.Part) eq2.Packet {
	tb.Helper()
	ps, err := r.receiver.Load(wire.Part{Struct: part.Struct, Body: part.Body, Flags: part.Flags, Excluded: part.Exclude})
	require.NoError(tb, err)
	if part.Exclude == nil {
		return ps
	}
	// A server excludes nothing, so the values move to an instance that is like its own.
	fields, err := ps.MarshalJSON()
	require.NoError(tb, err)
	return fill(tb, r.config, part.Struct, r.client, string(fields))
}

//nolint:unused // The file that TestSenderTakesGeneratedStructs adds uses it.
func fillStruct[T any](tb testing.TB, r *replay, part reference.Part) eq2.Packet {
	tb.Helper()
	reading, err := bind.New[T](r.config.Builder, part.Struct, r.client, bind.WithFlags(part.Flags...), bind.WithExcluded(part.Exclude...))
	require.NoError(tb, err)
	value := new(T)
	_, err = reading.Decode(part.Body, value)
	require.NoError(tb, err)
	writing, err := bind.New[T](r.config.Builder, part.Struct, r.client, bind.WithFlags(part.Flags...))
	require.NoError(tb, err)
	return writing.Packet(value)
}

func (r *replay) fill(tb testing.TB, part reference.Part) eq2.Packet {
	tb.Helper()
	if generated == nil {
		return fillInstance(tb, r, part)
	}
	return generated[part.Struct](tb, r, part)
}

// call returns the call of the sender that should give a packet's payload.
func (r *replay) call(tb testing.TB, p reference.Packet) func(dst []byte) (uint16, []byte, error) {
	tb.Helper()
	if lacksHost(p) {
		host := r.receive(tb, p).Parts[0]
		p.Parts = slices.Insert(slices.Clone(p.Parts), 0, reference.Part{Struct: host.Struct, Body: host.Body, Exclude: host.Excluded})
	}
	packets := make([]eq2.Packet, len(p.Parts), len(p.Parts)+1)
	for i, part := range p.Parts {
		packets[i] = r.fill(tb, part)
	}
	switch p.Kind {
	case "ghost-create":
		packets = append(packets, nil)
		ghost := wire.Ghost{Header: packets[0], Position: packets[1], Visibility: packets[2], Info: packets[3], Footer: packets[4]}
		return func(dst []byte) (uint16, []byte, error) { return r.sender.AppendCreateGhost(dst, ghost) }
	case "ghost-update":
		changes := changesOf(p.Parts, packets)
		return func(dst []byte) (uint16, []byte, error) { return r.sender.AppendUpdateGhosts(dst, p.Time, changes) }
	case "character-list":
		account := wire.Account{ID: p.AccountID, MaxCharacters: p.MaxCharacters, AdventureBonus: p.Payload[len(p.Payload)-2]}
		return func(dst []byte) (uint16, []byte, error) { return r.sender.AppendCharacterList(dst, account, packets) }
	case "movement":
		move := wire.Move{
			SpawnIndex: p.SpawnIndex, Time: p.Time, Prediction: p.Opcode == "OP_PredictionUpdateMsg",
			Checksum: binary.LittleEndian.Uint32(p.Payload[5:]), Data: p.Plain,
		}
		if p.Plain == nil {
			move.Data = p.Parts[0].Body
		}
		return func(dst []byte) (uint16, []byte, error) { return r.sender.AppendMovement(dst, move) }
	}
	var items []wire.Item
	for i, part := range p.Parts[1:] {
		items = append(items, wire.Item{Packet: packets[i+1], Count: part.Count, ID: part.ItemID})
	}
	return func(dst []byte) (uint16, []byte, error) { return r.sender.AppendPacket(dst, packets[0], items...) }
}

// changesOf returns one change for each record, last first. The emulator sends a position even if it has not changed.
func changesOf(parts []reference.Part, packets []eq2.Packet) (changes []wire.Change) {
	for i, part := range slices.Backward(parts) {
		c := wire.Change{SpawnIndex: part.SpawnIndex, Player: part.Time != nil}
		if c.Player {
			c.Time = *part.Time
		}
		switch part.Struct {
		case wire.PositionStruct:
			c.Position, c.Force = packets[i], true
		case wire.VisibilityStruct:
			c.Visibility = packets[i]
		default:
			c.Info = packets[i]
		}
		changes = append(changes, c)
	}
	return changes
}

func TestSenderGivesEveryPayload(t *testing.T) {
	if generated != nil {
		t.Log("sent from generated structs")
	}
	for _, c := range reference.Connections(t) {
		t.Run(c.ID, func(t *testing.T) {
			r := newReplay(t, c)
			var calls []func([]byte) (uint16, []byte, error)
			for i, p := range c.Packets[1:] {
				call := r.call(t, p)
				opcode, payload, err := call([]byte{0xaa})
				require.NoError(t, err, "packet %d, %s", i+1, p.Kind)
				assert.Equal(t, r.opcode(t, p), opcode)
				assert.Equal(t, append([]byte{0xaa}, p.Payload...), payload, "packet %d, %s", i+1, p.Kind)
				calls = append(calls, call)
			}
			buf := make([]byte, 0, 1<<16)
			assert.Zero(t, testing.AllocsPerRun(3, func() {
				for _, call := range calls {
					if _, _, err := call(buf); err != nil {
						t.Fatal(err)
					}
				}
			}), "allocations once warm")
		})
	}
}

// TestSenderTakesGeneratedStructs builds this package's tests again with the output of gen, and runs the test above.
func TestSenderTakesGeneratedStructs(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("it needs the go command, and a few seconds")
	}
	used := map[string]bool{}
	for _, c := range reference.Connections(t) {
		for _, p := range c.Packets {
			for _, part := range p.Parts {
				used[part.Struct] = true
			}
		}
	}
	sb := builder.NewStructBuilder()
	for _, file := range append(reference.Definitions(t, "world"), reference.Path(t, "eq2/definitions/LoginStructs.xml")) {
		require.NoError(t, sb.ProcessXMLFile(file))
	}
	source, err := gen.Generate(sb, gen.Options{Package: "wire_test", Structs: slices.Sorted(maps.Keys(used))})
	require.NoError(t, err)
	source = append(source, "func init() { generated = map[string]filler{\n"...)
	for _, match := range regexp.MustCompile(`(?m)^func \((.*)\) StructName`).FindAllSubmatch(source, -1) {
		source = fmt.Appendf(source, "%s{}.StructName(): fillStruct[%[1]s],\n", match[1])
	}
	source = append(source, "}}\n"...)

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "types.go"), source, 0o600))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{"generated_test.go": filepath.Join(dir, "types.go")}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	out, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-count=1", "-v",
		"-overlay", filepath.Join(dir, "overlay.json"), "-run", "^TestSenderGivesEveryPayload$", ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), "sent from generated structs")
}
