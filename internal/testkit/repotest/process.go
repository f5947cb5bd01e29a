//go:build unix

package repotest

import (
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience allows for a command that must first be compiled on a busy machine.
const patience = 5 * time.Minute

// listening matches the line by which a server says where it listens, or gives just its URL.
var listening = regexp.MustCompile(`(?im)(?:\blisten|\bserving|^http://).*?([\w.]*|\[[\da-f:]+\]):(\d+)\b[^:\d].*`)

// watching matches the line by which a program that watches files says that it has begun.
var watching = regexp.MustCompile(`(?m)^loaded: `)

// Process is a command that has ended, or one that is up and runs until it is stopped.
type Process struct {
	// Address is where a server listens. It is empty for any other command.
	Address string

	cmd  *exec.Cmd
	log  string
	done chan struct{}
}

// Start runs cmd until it ends, watches or listens, which must be on loopback.
// What still runs when the test ends is stopped then.
func Start(tb testing.TB, cmd *exec.Cmd) *Process {
	tb.Helper()
	p := &Process{cmd: cmd, log: filepath.Join(tb.TempDir(), "output"), done: make(chan struct{})}
	log, err := os.Create(p.log)
	require.NoError(tb, err)
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // So that Stop also ends what go run started.
	require.NoError(tb, cmd.Start())
	go func() {
		_ = cmd.Wait() // ExitCode has the result.
		close(p.done)
	}()
	tb.Cleanup(p.Stop)

	for deadline := time.After(patience); ; {
		select {
		case <-p.done:
			return p
		case <-deadline:
			require.FailNow(tb, "the command neither ends nor listens", "%s\n%s", cmd, p.Output(tb))
		case <-time.After(100 * time.Millisecond):
		}
		if m := listening.FindStringSubmatch(p.Output(tb)); m != nil {
			addr, _ := netip.ParseAddr(strings.Trim(m[1], "[]"))
			require.True(tb, m[1] == "localhost" || addr.IsLoopback(), "not on loopback: %s", m[0])
			p.Address = m[1] + ":" + m[2]
			return p
		}
		if watching.MatchString(p.Output(tb)) {
			return p
		}
	}
}

// Output returns standard output and standard error so far, together.
func (p *Process) Output(tb testing.TB) string {
	tb.Helper()
	data, err := os.ReadFile(p.log)
	require.NoError(tb, err)
	return string(data)
}

// ExitCode returns the status of a command that has ended, and 0 for a server that runs.
func (p *Process) ExitCode() int {
	select {
	case <-p.done:
		return p.cmd.ProcessState.ExitCode()
	default:
		return 0
	}
}

// Stop ends the process and its children, if it still runs.
func (p *Process) Stop() {
	select {
	case <-p.done:
	default:
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // It may have ended just now.
		<-p.done
	}
}
