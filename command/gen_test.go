package command

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGenNamesThePackage(t *testing.T) {
	t.Setenv("GOPACKAGE", "")
	assert.Contains(t, execute(t, "", "gen").stdout, "\npackage packets\n")
	t.Setenv("GOPACKAGE", "proto")
	assert.Contains(t, execute(t, "", "gen", "-o", "-").stdout, "\npackage proto\n")
	assert.Contains(t, execute(t, "", "gen", "--package", "wire").stdout, "\npackage wire\n")
}

func TestGenChoosesStructsClientsAndOpcodes(t *testing.T) {
	table := save(t, "opcodes.sql", "INSERT INTO opcodes VALUES (1,1096,1192,'LS_LoginReply',4);")
	got := execute(t, "", "gen", "--struct", "LS_LoginReply,GuildInfo", "--client", "1100", "--opcodes", table)
	require.Equal(t, exitOK, got.status, got.stderr)
	assert.Contains(t, got.stdout, "OpLSLoginReply = 0x0004")
	assert.Contains(t, got.stdout, "type GuildInfo struct")
	assert.NotContains(t, got.stdout, "Item")
	assert.Contains(t, execute(t, "", "gen", "--struct", "LS_LoginReply", "--client", "1100,1193").stdout, "// from 1193")
}

func TestGenReplacesItsFileOnlyWhenItSucceeds(t *testing.T) {
	t.Setenv("GOPACKAGE", "")
	dir := filepath.Join(t.TempDir(), "wire")
	file := filepath.Join(dir, "packets.go")
	assert.Equal(t, exitBadInput, execute(t, "", "gen", "-o", file).status, "the folder is missing")
	require.NoError(t, os.Mkdir(dir, 0o700))
	written := func(status int, args ...string) string {
		got := execute(t, "", append([]string{"gen", "-o", file}, args...)...)
		require.Equal(t, status, got.status, got.stderr)
		assert.Empty(t, got.stdout)
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		return string(source)
	}
	first := written(exitOK)
	assert.Contains(t, first, "// Package wire ")
	assert.Equal(t, first, written(exitBadInput, "--struct", "Nothing"))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "doc.go"), nil, 0o600))
	assert.Contains(t, written(exitOK), "DO NOT EDIT.\n\npackage wire\n")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2, "no temporary file is left")
}

func TestGenBadUsage(t *testing.T) {
	table := save(t, "opcodes.conf", "OP_A=0x0001\n")
	for _, args := range [][]string{{"extra"}, {"--package", "my-packets"}, {"--client", "1,x"}, {"--opcodes", table}} {
		got := execute(t, "", append([]string{"gen"}, args...)...)
		assert.Equal(t, exitBadUsage, got.status, args)
		assert.Empty(t, got.stdout)
	}
}
