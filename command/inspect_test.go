package command

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInspectServesUntilItIsStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	cmd := newInspectCommand(newTool(nil))
	cmd.SetArgs([]string{"--listen", "127.0.0.1:0", "-d", save(t, "faulty.xml", "<Struct"), "--client", "546", "0102"})
	cmd.SetOut(stdout)
	cmd.SetErr(io.Discard)
	done := make(chan error, 1)
	go func() {
		done <- cmd.ExecuteContext(ctx)
		stdout.Close()
	}()

	address, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(address, "http://127.0.0.1:"), address)
	response, err := http.Post(strings.TrimSpace(address)+"api/start", "application/json", strings.NewReader("{}"))
	require.NoError(t, err)
	defer response.Body.Close()
	start, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	for _, want := range []string{`"sets":["faulty.xml","`, `"uo"`, `"client":"546"`, `"inputName":"(arguments)"`} {
		assert.Contains(t, string(start), want)
	}
	stop()
	assert.NoError(t, <-done)
}

func TestInspectRefusesBeforeItListens(t *testing.T) {
	got := execute(t, "", "inspect", "--listen", ":0")
	assert.Equal(t, exitBadUsage, got.status)
	assert.Contains(t, got.stderr, "not a loopback address")
	assert.Equal(t, exitBadInput, execute(t, "", "inspect", "-d", "missing.xml").status)
}
