package command

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/fix"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

// addFix gives lint the flag --fix, which mends the files before they are checked.
func addFix(cmd *cobra.Command, flags *setFlags) {
	wanted := cmd.Flags().Bool("fix", false, "first mend attribute case and padded numbers, in place; no byte of a packet changes")
	lint := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *wanted {
			if err := flags.fix(cmd, slices.Concat(flags.files, args)); err != nil {
				return err
			}
		}
		return lint(cmd, args)
	}
}

func (s *setFlags) fix(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return usagef("give the files to mend")
	}
	changes, err := fix.Files(paths, func(files builder.Source) (*builder.StructBuilder, error) {
		sb := s.newBuilder()
		if s.protocol != "" {
			return sb, sb.Load(builder.Protocol(s.protocol), files)
		}
		return sb, sb.Load(files)
	})
	for _, c := range changes {
		cmd.PrintErrf("%s: mended %s\n", textfile.Escape(c.File), workbench.Count(c.Mends, "slip"))
	}
	if errors.Is(err, fix.ErrFaulty) {
		complain(cmd.ErrOrStderr(), fix.ErrFaulty)
		return nil // The check that follows lists the errors.
	}
	return err
}
