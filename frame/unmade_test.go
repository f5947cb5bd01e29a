package frame_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// unmadeRegistries returns registries that have no builder behind them.
func unmadeRegistries() map[string]func() *frame.Registry {
	return map[string]func() *frame.Registry{
		"nil registry":  func() *frame.Registry { return nil },
		"zero registry": func() *frame.Registry { return new(frame.Registry) },
		"nil builder":   func() *frame.Registry { return frame.NewRegistry(nil) },
	}
}

// pingFrame is a valid frame of the protocol uo.
var pingFrame = []byte{0x73, 7}

func TestRegistryThatWasNeverMadeGivesErrors(t *testing.T) {
	for name, registry := range unmadeRegistries() {
		assert.NotPanics(t, func() {
			_, _, err := registry().Cut(types.ToServer, modern, pingFrame)
			assert.Error(t, err, name)
			_, _, err = registry().CutFirst(types.ToServer, modern, pingFrame)
			assert.Error(t, err, name)
			_, err = registry().Lookup(types.ToServer, modern, pingFrame)
			assert.Error(t, err, name)
		}, name)
	}
}

func TestReaderThatWasNeverMadeGivesErrors(t *testing.T) {
	readers := map[string]func() *frame.Reader{
		"zero reader": func() *frame.Reader { return new(frame.Reader) },
		"nil source":  func() *frame.Reader { return midstream(nil, protocol(t, "uo")) },
	}
	for name, registry := range unmadeRegistries() {
		readers[name] = func() *frame.Reader { return midstream(bytes.NewReader(pingFrame), registry()) }
	}
	for name, reader := range readers {
		assert.NotPanics(t, func() {
			r := reader()
			r.SetRules(frame.Rules{})
			r.SetClient(modern)
			for _, next := range []func() (*frame.Frame, error){r.Next, r.NextUnparsed} {
				_, err := next()
				assert.Error(t, err, name)
				// Either of these would have a caller end in silence, or try again forever.
				assert.NotErrorIs(t, err, io.EOF, name)
				assert.NotErrorIs(t, err, frame.ErrViolation, name)
			}
			assert.Error(t, r.Reject(errors.New("refused")), name)
			_ = r.StartHuffman()
		}, name)
	}
}

func TestWriterThatWasNeverMadeGivesErrors(t *testing.T) {
	sb, made := load(t, xml(`<Protocol Name="p" Opcode="u8"><Struct Name="Ping" Opcode="0x73"><Data ElementName="v" Type="u8"/></Struct></Protocol>`))
	ping, _ := sb.GetStruct("Ping", modern)
	writers := map[string]func() *frame.Writer{
		"zero writer":     func() *frame.Writer { return new(frame.Writer) },
		"nil destination": func() *frame.Writer { return frame.NewWriter(nil, made, types.ToServer, modern) },
	}
	for name, registry := range unmadeRegistries() {
		writers[name] = func() *frame.Writer { return frame.NewWriter(io.Discard, registry(), types.ToServer, modern) }
	}
	for name, writer := range writers {
		assert.NotPanics(t, func() {
			w := writer()
			w.SetClient(modern)
			assert.Error(t, w.WriteFrame(pingFrame), name)
			assert.Error(t, w.WritePacket(ping), name)
			assert.Error(t, w.StartHuffman(), name)
		}, name)
	}
	assert.NotPanics(t, func() { assert.Error(t, frame.NewWriter(io.Discard, made, types.ToServer, modern).WritePacket(nil)) }, "nil packet")
}
