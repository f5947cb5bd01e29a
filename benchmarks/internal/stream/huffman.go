package stream

import (
	"bytes"
	"errors"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

var serverSamples = []sample{
	{"MoveConfirm", `{"sequence":17,"notoriety":1}`, 150},
	{"MoveDeny", `{"sequence":18,"x":1495,"y":1629,"direction":2,"z":10}`, 20},
	{"PingMessage", `{"sequence":9}`, 20},
	{"PlayerStatus", `{"serial":70001,"name":"a wandering healer","hits":61,"max_hits":80}`, 50},
}

// Huffman returns the ways to compress a mixed server stream and to decompress it, and
// its plain size. One turn is the whole stream.
func Huffman() (encoders, decoders []Way, size int, err error) {
	container, err := workload.NewContainer(25)
	if err != nil {
		return nil, nil, 0, err
	}
	sb := container.Builder
	frames, err := mix(sb, serverSamples, slices.Repeat([][]byte{container.Wire}, 10)...)
	if err != nil {
		return nil, nil, 0, err
	}
	digits := private.Of(sb).Current().Protocol.Huffman
	code, err := huffman.New(digits)
	if err != nil {
		return nil, nil, 0, err
	}
	hand, plain := newHandCode(digits), bytes.Join(frames, nil)
	compressed := appendEach(nil, frames, hand.append)

	var conn bytes.Buffer
	writer := frame.NewWriter(&conn, frame.NewRegistry(sb), types.ToClient, workload.UOClient)
	reader := newReader(sb, types.ToClient, compressed)
	if err := errors.Join(writer.StartHuffman(), reader.StartHuffman()); err != nil {
		return nil, nil, 0, err
	}
	encoders, encodeErr := checked(compressed,
		coder{Framed, func([]byte) (_ []byte, err error) {
			conn.Reset()
			for i := 0; i < len(frames) && err == nil; i++ {
				err = writer.WriteFrame(frames[i])
			}
			return conn.Bytes(), err
		}},
		coder{Code, func(dst []byte) ([]byte, error) { return appendEach(dst, frames, code.Append), nil }},
		coder{Hand, func(dst []byte) ([]byte, error) { return appendEach(dst, frames, hand.append), nil }},
	)
	decoders, decodeErr := checked(plain,
		coder{Framed, func(dst []byte) ([]byte, error) {
			for range frames {
				f, err := reader.NextUnparsed()
				if err != nil {
					return nil, err
				}
				dst = append(dst, f.Bytes...)
			}
			return dst, nil
		}},
		coder{Code, func(dst []byte) ([]byte, error) {
			decoder := code.NewDecoder()
			return decoder.Append(dst, compressed)
		}},
		coder{Hand, func(dst []byte) ([]byte, error) { return hand.decodeByTable(dst, compressed), nil }},
		coder{BitByBit, func(dst []byte) ([]byte, error) { return hand.decodeByTree(dst, compressed), nil }},
	)
	return encoders, decoders, len(plain), errors.Join(encodeErr, decodeErr)
}

func appendEach(dst []byte, frames [][]byte, compress func(dst, packet []byte) []byte) []byte {
	for _, f := range frames {
		dst = compress(dst, f)
	}
	return dst
}

// coder compresses or decompresses the whole stream, and appends the result to a buffer.
type coder struct {
	name string
	run  func(dst []byte) ([]byte, error)
}

func checked(want []byte, coders ...coder) (ways []Way, err error) {
	for _, c := range coders {
		buf, err := c.run(nil)
		err = errors.Join(err, same(c.name, buf, want))
		if err != nil {
			return nil, err
		}
		ways = append(ways, Way{c.name, func(n int) (err error) {
			for ; n > 0 && err == nil; n-- {
				buf, err = c.run(buf[:0])
			}
			return err
		}})
	}
	return ways, nil
}
