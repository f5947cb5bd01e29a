package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"time"

	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
)

// program is another runner. It is fed all cases without waiting for its answers, so
// it need not flush after each.
type program struct {
	lines   chan []byte
	timeout time.Duration
	stop    func()
}

func start(command string, s lineproto.Suite, timeout time.Duration, stderr io.Writer) (*program, error) {
	ctx, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", command + ` "$@"`, "sh"}, s.Definitions...)...)
	cmd.Stderr, cmd.WaitDelay = stderr, time.Second
	stdin, err := cmd.StdinPipe()
	var stdout io.Reader
	if err == nil {
		stdout, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, err
	}

	// Whatever goes wrong in either direction shows as a missing answer.
	p := &program{lines: make(chan []byte), timeout: timeout, stop: func() {
		cancel()
		_ = cmd.Wait()
	}}
	go func() {
		defer stdin.Close()
		cases := json.NewEncoder(stdin)
		cases.SetEscapeHTML(false)
		_ = s.Each(func(c *lineproto.Case) error {
			c.Want = nil
			return cases.Encode(c)
		})
	}()
	go func() {
		defer close(p.lines)
		_ = lineproto.EachLine(io.LimitReader(stdout, mostOutput), func(line []byte) error {
			select {
			case p.lines <- line:
			case <-ctx.Done():
			}
			return ctx.Err()
		})
	}()
	return p, nil
}

// mostOutput limits what is read from the program, so that an endless line cannot use up the memory.
// It is far above the answers to any suite.
const mostOutput = 256 << 20

// answer returns the program's next result, which must be that of c.
func (p *program) answer(c *lineproto.Case) (result lineproto.Result, err error) {
	select {
	case line, open := <-p.lines:
		switch {
		case !open:
			err = fmt.Errorf("the program ended its output before it answered %s", c.ID)
		case json.Unmarshal(line, &result) != nil:
			err = fmt.Errorf("the answer to %s is not a result: %.80q", c.ID, line)
		case result.ID != c.ID:
			err = fmt.Errorf("the program answered %.80q when %s was due", result.ID, c.ID)
		}
	case <-time.After(p.timeout):
		err = fmt.Errorf("the program did not answer %s within %v", c.ID, p.timeout)
	}
	return result, err
}
