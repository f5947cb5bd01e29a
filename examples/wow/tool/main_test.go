package main

import (
	"io"
	"testing"

	"git.sharkk.net/eq2go/packetstruct/command"
	"git.sharkk.net/eq2go/packetstruct/examples/internal/vectors"
)

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return command.Run(args, stdin, stdout, stderr, withCodec)
}

func TestVectors(t *testing.T) {
	vectors.Each(t, "wow", func(t *testing.T, v vectors.Vector) {
		t.Helper()
		v.CheckTool(t, run, "../"+v.Part+".xml")
	})
}
