package command

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

func newDescribeCommand(t *tool) *cobra.Command {
	var flags setFlags
	var names []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "describe [flags] STRUCT...",
		Short: "Show the fields of a struct with their types, offsets and conditions",
		Long: `Describe prints the layout that a client uses, by default the newest.

Offsets and sizes are decimal bytes, with any bits after a colon. They are left out where
they depend on values. An offset with a + counts from the start of its row.`,
		Example: `  packetstruct describe ItemList
  packetstruct describe --protocol uo --client 6.0.1.7 DropItem`,
		RunE: func(cmd *cobra.Command, args []string) error {
			names = append(names, args...)
			if len(names) == 0 {
				return usagef("give the name of a struct; 'packetstruct list' has them")
			}
			sb, err := flags.loadInState(names...)
			if err != nil {
				return err
			}
			structs := make([]*listing.Struct, len(names))
			for i, name := range names {
				structs[i], err = listing.Of(sb, name, flags.client)
				if err != nil {
					return err
				}
			}
			if asJSON {
				return printJSONLines(cmd.OutOrStdout(), structs)
			}
			for i := 0; err == nil && i < len(structs); i++ {
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				err = printStruct(cmd.OutOrStdout(), structs[i])
			}
			return err
		},
	}
	flags.register(cmd, t)
	cmd.Flags().StringArrayVar(&names, "struct", nil, "the struct's `NAME`, in place of an argument")
	flags.registerClient(cmd)
	flags.registerState(cmd, "fail unless the structs are frames of the state `NAME`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each struct")
	return cmd
}

func layoutTitle(s *listing.Struct) string {
	if len(s.Versions) == 1 && s.Version == 0 {
		return textfile.Escape(s.Name)
	}
	return textfile.Escape(s.Name) + " v" + s.Version.String()
}

func stateText(states []string) string {
	if len(states) == 0 {
		return ""
	}
	return "state " + strings.Join(states, " or ")
}

func sizeText(s *listing.Struct) string {
	if s.Fixed {
		return workbench.Count(s.Size, "byte")
	}
	return "at least " + workbench.Count(s.Size, "byte")
}

func printStruct(w io.Writer, s *listing.Struct) error {
	facts := slices.DeleteFunc([]string{s.Opcode, oneWay(s.Direction, []string{s.Opcode}), stateText(s.States), s.ByteOrder, sizeText(s)}, func(fact string) bool { return fact == "" })
	fmt.Fprintf(w, "%s: %s\n", painterFor(w).paint(bold, layoutTitle(s)), textfile.Escape(strings.Join(facts, ", ")))
	fmt.Fprintf(w, "defined at %s:%d; versions: %s\n", textfile.Escape(s.File), s.Line, joinVersions(s.Versions))
	if len(s.Fields) == 0 {
		return nil
	}
	rows := [][]string{{"OFFSET", "SIZE", "FIELD", "TYPE", "CONDITION"}}
	for _, f := range s.Fields {
		offset := f.Offset.String()
		if f.InRow && offset != "" {
			offset = "+" + offset
		}
		rows = append(rows, []string{offset, f.Size.String(), f.Path, f.Form(), f.Condition})
	}
	return printColumns(w, rows, headingStyle)
}
