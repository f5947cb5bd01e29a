// Compare checks packetstruct against the results recorded from the emulator's C++,
// or against another program that speaks the comparison protocol. Run it through
// compare.sh; docs/comparison.md describes it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	c := comparison{out: stdout, stderr: stderr}
	flags := flag.NewFlagSet("compare.sh", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Func("live", "compare with `COMMAND`, which is given the definition files as arguments", func(command string) error {
		c.command = command
		if command == "" {
			return errors.New("it is empty")
		}
		return nil
	})
	flags.DurationVar(&c.timeout, "timeout", time.Minute, "how long COMMAND may take over one answer")
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() > 0:
		fmt.Fprintf(stderr, "unexpected argument %q; put a COMMAND that has arguments in quotes\n", flags.Arg(0))
		return 2
	}

	if c.command == "" {
		fmt.Fprintln(stdout, "Replaying results recorded from eq2emu 24d44cf. No C++ is run.")
	} else {
		fmt.Fprintf(stdout, "Comparing with: %s\n", c.command)
	}
	suites := []lineproto.Suite{lineproto.Features(reference.Root())}
	if dir, ok := reference.Find("eq2"); ok {
		suites = append(suites, lineproto.Recorded(dir)...)
	} else {
		fmt.Fprintf(stdout, "SKIPPED: the corpus and the workloads, because there is no %s (see docs/comparison.md)\n", dir)
	}
	return c.run(suites)
}

type comparison struct {
	command     string
	timeout     time.Duration
	out, stderr io.Writer

	passed, failed int
}

// mostShown bounds the mismatches that are explained.
const mostShown = 20

func (c *comparison) run(suites []lineproto.Suite) int {
	for _, s := range suites {
		passed, failed := c.passed, c.failed
		if err := c.suite(s); err != nil {
			fmt.Fprintf(c.out, "FAIL %s: %v\n", s.Name, err)
			c.failed = max(c.failed, failed+1)
		}
		fmt.Fprintf(c.out, "%-16s %5d of %d\n", s.Name, c.passed-passed, c.passed-passed+c.failed-failed)
	}
	fmt.Fprintf(c.out, "%d passed, %d failed\n", c.passed, c.failed)
	return min(c.failed, 1)
}

func (c *comparison) suite(s lineproto.Suite) error {
	sb, err := lineproto.Load(s.Definitions)
	if err != nil {
		return err
	}
	var other *program
	if c.command != "" {
		other, err = start(c.command, s, c.timeout, c.stderr)
		if err != nil {
			return err
		}
		defer other.stop()
	}

	// Once the other program has stopped answering, all the remaining cases fail.
	var lost error
	err = s.Each(func(one *lineproto.Case) error {
		want := lineproto.Result{Got: one.Want}
		if other != nil && lost == nil {
			want, lost = other.answer(one)
		}
		if lost != nil {
			c.failed++
			return nil
		}
		got := lineproto.Run(sb, one)
		if got.Error == "" && want.Error == "" && slices.Equal(got.Got, want.Got) {
			c.passed++
			return nil
		}
		c.failed++
		if c.failed <= mostShown {
			fmt.Fprintf(c.out, "FAIL %s: %s\n", one.ID, explain(sb, one, got, want))
		}
		return nil
	})
	return errors.Join(lost, err)
}
