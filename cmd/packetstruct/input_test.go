package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASkippedLineOfAnOpcodeTableIsNamed(t *testing.T) {
	table := save(t, "o.conf", "OP_A=0x1\nOP_B=2")
	for _, args := range [][]string{{"decode", "0001"}, {"gen"}} {
		assert.Contains(t, execute(t, "", append(args, "--opcodes", table)...).stderr, `o.conf:2: "OP_B=2" is skipped`)
	}
}
