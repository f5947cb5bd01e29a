// Package stream times Ultima Online's streams: framing with decoding, and Huffman
// coding, each beside code written for those packets alone.
package stream

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/builder"
)

// Way is one way to work through a stream, which has been checked to give the right result.
type Way struct {
	Name string
	Loop func(n int) error
}

// sample is a packet, and how often it is in a stream.
type sample struct {
	name, fields string
	times        int
}

// mix encodes the samples, and shuffles them among any further frames.
func mix(sb *builder.StructBuilder, samples []sample, frames ...[]byte) ([][]byte, error) {
	for _, s := range samples {
		p, err := sb.GetStruct(s.name, workload.UOClient)
		if err != nil {
			return nil, err
		}
		_ = p.UnmarshalJSON([]byte(s.fields)) // Serialize repeats the error.
		frame, err := p.Serialize()
		if err != nil {
			return nil, err
		}
		for range s.times {
			frames = append(frames, frame)
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(frames), func(i, j int) { frames[i], frames[j] = frames[j], frames[i] })
	return frames, nil
}

// segment is the most that one read gives, as from TCP over Ethernet.
const segment = 1460

// endless is a connection that repeats its data.
type endless struct {
	data []byte
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p[:min(len(p), segment)], e.data[e.at:])
	e.at = (e.at + n) % len(e.data)
	return n, nil
}

func same(way string, got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("stream, %s: got %x, want %x", way, got, want)
	}
	return nil
}
