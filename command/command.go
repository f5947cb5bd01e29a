// Package command is the packetstruct command, for a program that adds its own codecs to it:
//
//	func main() {
//		command.Main(command.WithBuilderOptions(builder.WithBytesCodec("nbt", nbt{})))
//	}
//
// That program has every subcommand, and the web page. A server should not import this
// package, because it links all that the command needs.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
)

// The exit statuses.
const (
	exitOK       = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// subcommands lists the subcommands in the order of the help text.
func subcommands(t *tool) []*cobra.Command {
	return []*cobra.Command{
		newDecodeCommand(t),
		newEncodeCommand(t),
		newGuessCommand(t),
		newDiffCommand(t),
		newInspectCommand(t),
		newListCommand(t),
		newDescribeCommand(t),
		newLintCommand(t),
		genCommand(t),
	}
}

// Main runs the command with the arguments and streams of the process, and exits.
func Main(opts ...Option) {
	enableEscapes(os.Stderr) // for the progress line
	os.Exit(Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, opts...))
}

// version names this build. In a clone, Go makes the module's version from the date and the commit.
func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		module = cmp.Or(info.Main.Version, module)
	}
	return fmt.Sprintf("%s, %s, %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// errReported ends a subcommand that has already said what is wrong with its input.
var errReported = errors.New("bad input")

// usageError is a fault in the command line. Every other error of a subcommand is bad input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func init() { cobra.EnableCommandSorting = false }

// Run runs the command with arguments that lack the program's name. It returns the exit
// status: 0 for success, 1 for bad input and 2 for a fault in the arguments.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer, opts ...Option) int {
	root := &cobra.Command{
		Use:           "packetstruct",
		Short:         "Decode, encode and examine game packets by their XML definitions",
		Example:       "  packetstruct decode --struct GuildInfo 01 03 00 4f 61 6b\n  packetstruct decode --protocol uo --direction to_server 732a",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Cobra's suggestions take several lines, so commandHint gives a one-line one instead.
		DisableSuggestions: true,
	}
	// An error that comes before a subcommand starts is cobra's, which makes it a usage error.
	started := false
	for _, sub := range subcommands(newTool(opts)) {
		work := sub.RunE
		sub.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			return work(cmd, expandWildcards(cmd, args))
		}
		root.AddCommand(sub)
	}
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if len(args) == 0 {
		fmt.Fprint(stderr, root.UsageString())
		return exitBadUsage
	}

	cmd, err := root.ExecuteC()
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return exitOK
	case errors.Is(err, errReported):
		return exitBadInput
	}
	if cmd == root {
		err = fmt.Errorf("%w%s", err, commandHint(root, args[0]))
	}
	complain(stderr, err)
	if !started || errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitBadUsage
	}
	return exitBadInput
}

// commandHint names the subcommand that a mistyped word is nearest to, if any.
func commandHint(root *cobra.Command, word string) string {
	var names []string
	for _, sub := range root.Commands() {
		names = append(names, sub.Name())
	}
	return suggest.Hint(word, slices.Values(names))
}
