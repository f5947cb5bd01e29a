package command_test

import (
	"errors"
	"io"
	"os"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/command"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// digit is an integer that travels as one ASCII digit.
type digit struct{}

var errDigit = errors.New("not a digit")

func (digit) Append(dst []byte, v uint64) ([]byte, error) {
	if v > 9 {
		return dst, errDigit
	}
	return append(dst, '0'+byte(v)), nil
}

func (digit) Consume(src []byte) (v uint64, n int, err error) {
	switch {
	case len(src) == 0:
		return 0, 0, io.ErrUnexpectedEOF
	case src[0] < '0' || src[0] > '9':
		return 0, 0, errDigit
	}
	return uint64(src[0] - '0'), 1, nil
}

// A program's main passes the same option to [command.Main].
func ExampleRun() {
	codecs := command.WithBuilderOptions(builder.WithIntegerCodec("digit", digit{}))
	args := []string{"decode", "-d", "testdata/score.xml", "--struct", "Score", "37"}
	command.Run(args, os.Stdin, os.Stdout, os.Stderr, codecs)
	// Output:
	// Score v1, 1 byte
	// 0000  37  points  7
}

// followLobby follows a protocol whose Hello starts the state play, and a cipher in both directions.
func followLobby(c *command.Connection) command.Hook {
	return func(_ types.Direction, p *packet.PacketStruct) error {
		if p.Name() != "Hello" {
			return nil
		}
		key, err := p.GetUint8ByName("key")
		if err != nil {
			return err
		}
		c.AddFilter(types.Both, func(dst, src []byte) ([]byte, int, error) {
			for _, b := range src {
				dst = append(dst, b^key)
			}
			return dst, len(src), nil
		})
		return c.SetState("play")
	}
}

func ExampleWithHook() {
	log := strings.NewReader("C->S: 02 00 20 23 20\nC->S: 48 49\n")
	command.Run([]string{"decode", "-d", "testdata/lobby.xml"}, log, os.Stdout, os.Stderr, command.WithHook(followLobby))
	// Output:
	// line 1, to_server, state hello: Hello, 3 bytes
	// 0000  02  (length)  2
	// 0001  00  (opcode)  0x00
	// 0002  20  key       32
	//
	// line 2, to_server, state play: Say, 4 bytes
	// 0000  03     (length)  3
	// 0001  00     (opcode)  0x00
	// 0002  68 69  text      "hi"
}
