package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func newListCommand() *cobra.Command {
	var flags setFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list [flags] [WORD...]",
		Short: "List the structs with their opcodes, directions and versions",
		Long: `List prints one line for each struct whose name or opcode holds all the words, in any
letter case. With --client it prints only the version that this client uses.`,
		Example: `  packetstruct list -d structs/ chat
  packetstruct list --protocol uo --direction to_server 0xBF`,
		RunE: func(cmd *cobra.Command, words []string) error {
			sb, err := flags.load()
			if err != nil {
				return err
			}
			filter := listing.Filter{Words: words, Direction: flags.direction}
			if cmd.Flags().Changed("client") {
				filter.Client = &flags.client
			}
			entries := listing.List(sb, filter)
			switch {
			case len(entries) == 0:
				return fmt.Errorf("no struct matches%s", suggest.Hint(strings.Join(words, ""), slices.Values(slices.Sorted(slices.Values(sb.StructNames())))))
			case asJSON:
				return printJSONLines(cmd.OutOrStdout(), entries)
			}
			rows := [][]string{{"STRUCT", "OPCODE", "DIRECTION", "VERSIONS"}}
			for _, e := range entries {
				rows = append(rows, []string{e.Name, strings.Join(e.Opcodes, ", "), oneWay(e.Direction, e.Opcodes), joinVersions(e.Versions)})
			}
			return printColumns(cmd.OutOrStdout(), rows, headingStyle)
		},
	}
	flags.register(cmd)
	flags.registerClient(cmd)
	flags.registerDirection(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each struct")
	return cmd
}

// oneWay returns the direction to print. For a struct with no numbered opcode, "both" only
// means that none was stated, so it is left out.
func oneWay(direction string, opcodes []string) string {
	if direction == types.Both.String() && (len(opcodes) == 0 || !strings.HasPrefix(opcodes[0], "0x")) {
		return ""
	}
	return direction
}

func joinVersions(versions []types.Version) string { return strings.Trim(fmt.Sprint(versions), "[]") }

func printJSONLines[T any](w io.Writer, values []T) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, v := range values {
		if err := encoder.Encode(v); err != nil {
			return err
		}
	}
	return out.Flush()
}

func headingStyle(row int) style {
	if row == 0 {
		return dim
	}
	return plain
}

// maxColumn is the widest cell that widens its column.
const maxColumn = 60

// printColumns prints escaped cells in columns. It leaves out a column that has only its heading.
func printColumns(w io.Writer, rows [][]string, styleOf func(row int) style) error {
	widths, used := make([]int, len(rows[0])), make([]bool, len(rows[0]))
	for r, cells := range rows {
		for i := range cells {
			cells[i] = textfile.Escape(cells[i])
			used[i] = used[i] || r > 0 && cells[i] != ""
			if n := utf8.RuneCountInString(cells[i]); n <= maxColumn {
				widths[i] = max(widths[i], n)
			}
		}
	}
	out, colors := bufio.NewWriter(w), painterFor(w)
	for r, cells := range rows {
		var line strings.Builder
		for i, cell := range cells {
			if used[i] {
				fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
			}
		}
		fmt.Fprintln(out, colors.paint(styleOf(r), strings.TrimRight(line.String(), " ")))
	}
	return out.Flush()
}
