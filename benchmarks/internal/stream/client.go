package stream

import (
	"bytes"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The ways of [Client], and of [Huffman].
const (
	Instance = "instance"
	Bound    = "bound"
	Handlers = "handlers"
	Hand     = "hand"
	Framed   = "frame"
	Code     = "code"
	BitByBit = "bit-by-bit"
)

// clientSamples is a thousand packets of a player who walks, looks, loots and talks.
var clientSamples = []sample{
	{"MoveRequest", `{"direction":130,"sequence":17,"fast_walk_key":305419896}`, 550},
	{"PingMessage", `{"sequence":9}`, 60},
	{"SingleClick", `{"serial":1073745000}`, 100},
	{"DoubleClick", `{"serial":1073746001}`, 70},
	{"GetPlayerStatus", `{"request_type":4,"serial":70001}`, 60},
	{"PickUp", `{"serial":1073747002,"amount":25}`, 50},
	{"DropItem", `{"serial":1073747002,"x":1495,"y":1629,"z":-5,"grid_index":3,"container_serial":1073741900}`, 50},
	{"UnicodeSpeech", `{"hue":690,"font":3,"language":"ENU","text":"Hail! Which way to the café?"}`, 40},
	{"UnicodeSpeech", `{"message_type":192,"hue":690,"font":3,"language":"ENU","keywords":[{"id":2},{"id":369}],"text":"vendor buy bank"}`, 20},
}

type (
	move struct {
		Direction uint8  `packet:"direction"`
		Sequence  uint8  `packet:"sequence"`
		Key       uint32 `packet:"fast_walk_key"`
	}
	ping struct {
		Sequence uint8 `packet:"sequence"`
	}
	click struct {
		Serial uint32 `packet:"serial"`
	}
	status struct {
		Pattern uint32 `packet:"pattern"`
		Type    uint8  `packet:"request_type"`
		Serial  uint32 `packet:"serial"`
	}
	pickUp struct {
		Serial uint32 `packet:"serial"`
		Amount uint16 `packet:"amount"`
	}
	drop struct {
		Serial    uint32 `packet:"serial"`
		X         uint16 `packet:"x"`
		Y         uint16 `packet:"y"`
		Z         int8   `packet:"z"`
		Grid      uint8  `packet:"grid_index"`
		Container uint32 `packet:"container_serial"`
	}
	speech struct {
		Type     uint8     `packet:"message_type"`
		Hue      uint16    `packet:"hue"`
		Font     uint16    `packet:"font"`
		Language string    `packet:"language"`
		Keywords []keyword `packet:"keywords"`
		Text     string    `packet:"text"`
	}
	keyword struct {
		ID uint16 `packet:"id"`
	}
)

// inbox holds the last packet of each kind.
type inbox struct {
	move           move
	ping           ping
	single, double click
	status         status
	pickUp         pickUp
	drop           drop
	speech         speech
}

// Client returns the ways to frame and decode a mixed client stream. One turn is one packet.
func Client() ([]Way, error) {
	sb, err := workload.Load(builder.Protocol("uo"))
	if err != nil {
		return nil, err
	}
	frames, err := mix(sb, clientSamples)
	if err != nil {
		return nil, err
	}
	data := bytes.Join(frames, nil)
	instances := newReader(sb, types.ToServer, data)
	bound, err := newBoundReader(sb, data)
	if err != nil {
		return nil, err
	}
	var handled inbox
	conn, err := newServedConn(sb, data, &handled)
	if err != nil {
		return nil, err
	}
	hand := &handReader{conn: &endless{data: data}}
	for _, want := range frames {
		f, err := instances.Next()
		err = errors.Join(err, bound.read(1), conn.ServeNext(), hand.read(1))
		if err != nil {
			return nil, err
		}
		again, err := f.Packet.Serialize()
		err = errors.Join(err, same(Instance, again, want))
		if err != nil {
			return nil, err
		}
		if b, s, h := fmt.Sprint(bound.inbox), fmt.Sprint(handled), fmt.Sprint(hand.inbox); b != h || s != h {
			return nil, fmt.Errorf("stream: bound structs hold %s, handlers saw %s, and those read by hand %s", b, s, h)
		}
	}
	return []Way{{Instance, func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			_, err = instances.Next()
		}
		return err
	}}, {Bound, bound.read}, {Handlers, func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			err = conn.ServeNext()
		}
		return err
	}}, {Hand, hand.read}}, nil
}

func newReader(sb *builder.StructBuilder, direction types.Direction, data []byte) *frame.Reader {
	r := frame.NewReader(&endless{data: data}, frame.NewRegistry(sb), direction, workload.UOClient)
	r.SkipOpening()
	return r
}

type boundReader struct {
	frames *frame.Reader
	inbox  inbox

	move           *bind.Codec[move]
	ping           *bind.Codec[ping]
	single, double *bind.Codec[click]
	status         *bind.Codec[status]
	pickUp         *bind.Codec[pickUp]
	drop           *bind.Codec[drop]
	speech         *bind.Codec[speech]
}

func newBoundReader(sb *builder.StructBuilder, data []byte) (*boundReader, error) {
	r := &boundReader{frames: newReader(sb, types.ToServer, data)}
	return r, errors.Join(
		bindTo(&r.move, sb, "MoveRequest"), bindTo(&r.ping, sb, "PingMessage"),
		bindTo(&r.single, sb, "SingleClick"), bindTo(&r.double, sb, "DoubleClick"),
		bindTo(&r.status, sb, "GetPlayerStatus"), bindTo(&r.pickUp, sb, "PickUp"),
		bindTo(&r.drop, sb, "DropItem"), bindTo(&r.speech, sb, "UnicodeSpeech"),
	)
}

func bindTo[T any](codec **bind.Codec[T], sb *builder.StructBuilder, name string) (err error) {
	*codec, err = bind.New[T](sb, name, workload.UOClient)
	return err
}

func (r *boundReader) read(n int) error {
	for in := &r.inbox; n > 0; n-- {
		f, err := r.frames.NextUnparsed()
		if err != nil {
			return err
		}
		switch f.Opcode {
		case opMove:
			_, err = r.move.Decode(f.Bytes, &in.move)
		case opPing:
			_, err = r.ping.Decode(f.Bytes, &in.ping)
		case opSingleClick:
			_, err = r.single.Decode(f.Bytes, &in.single)
		case opDoubleClick:
			_, err = r.double.Decode(f.Bytes, &in.double)
		case opStatus:
			_, err = r.status.Decode(f.Bytes, &in.status)
		case opPickUp:
			_, err = r.pickUp.Decode(f.Bytes, &in.pickUp)
		case opDrop:
			_, err = r.drop.Decode(f.Bytes, &in.drop)
		case opSpeech:
			_, err = r.speech.Decode(f.Bytes, &in.speech)
		}
		if err != nil {
			return r.frames.Reject(err)
		}
	}
	return nil
}
