package command_test

import (
	"errors"
	"io"
	"os"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/command"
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
