package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

type lintFlags struct {
	setFlags
	asJSON, strict, all bool
}

func newLintCommand(t *tool) *cobra.Command {
	var flags lintFlags
	cmd := &cobra.Command{
		Use:   "lint [flags] FILE...",
		Short: "Check definitions, and name the file and line of each fault",
		Long: `Lint loads XML files and folders in the order given, and prints what is wrong with them.

It fails on an error, and with --strict also on a warning.`,
		Example: `  packetstruct lint CommonStructs.xml WorldStructs.xml
  packetstruct lint --protocol uo --strict shard.xml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.files = append(flags.files, args...)
			if len(flags.files) == 0 && flags.protocol == "" {
				return usagef("give the files to check")
			}
			return flags.lint(cmd)
		},
	}
	flags.register(cmd, t)
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object for each finding")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&flags.all, "all", false, "also print notes on harmless slips")
	addFix(cmd, &flags.setFlags)
	return cmd
}

func (f *lintFlags) lint(cmd *cobra.Command) error {
	sb, err := f.load()
	found := sb.Diagnostics()
	if failure := new(builder.LoadError); errors.As(err, &failure) {
		found = failure.Diagnostics
	} else if err != nil {
		return err
	}
	out, colors := bufio.NewWriter(cmd.OutOrStdout()), painterFor(cmd.OutOrStdout())
	counts := map[builder.Severity]int{}
	for _, d := range found {
		if d.Severity != builder.SeverityNote || f.all {
			counts[d.Severity]++
			f.print(out, colors, d)
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if isTerminal(cmd.ErrOrStderr()) && !f.asJSON {
		cmd.PrintErrf("%s, %s\n", workbench.Count(counts[builder.SeverityError], "error"), workbench.Count(counts[builder.SeverityWarning], "warning"))
	}
	if err != nil || f.strict && counts[builder.SeverityWarning] > 0 {
		return errReported
	}
	return nil
}

var severityStyles = map[builder.Severity]style{builder.SeverityError: red, builder.SeverityWarning: yellow, builder.SeverityNote: cyan}

func (f *lintFlags) print(w io.Writer, colors painter, d builder.Diagnostic) {
	if !f.asJSON {
		severity := string(d.Severity)
		fmt.Fprintln(w, strings.Replace(textfile.Escape(d.String()), ": "+severity+": ", ": "+colors.paint(severityStyles[d.Severity], severity)+": ", 1))
		return
	}
	var r record
	r.text("file", d.File)
	r.number("line", d.Line)
	r.text("severity", string(d.Severity))
	r.text("kind", d.Kind)
	r.text("message", d.Message)
	fmt.Fprintf(w, "%s", r.line())
}
