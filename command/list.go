package command

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func newListCommand(t *tool) *cobra.Command {
	var flags setFlags
	var asJSON bool
	var opcodes string
	cmd := &cobra.Command{
		Use:   "list [flags] [WORD...]",
		Short: "List the structs with their opcodes, directions and versions",
		Long: `List prints one line for each struct whose name or opcode holds all the words, in any
letter case. With --client it prints only the version that this client uses.
With --opcodes it adds the numbers that an EverQuest II opcode table gives the client.`,
		Example: `  packetstruct list -d structs/ chat
  packetstruct list --protocol uo --direction to_server 0xBF`,
		RunE: func(cmd *cobra.Command, words []string) error {
			sb, err := flags.loadInState()
			if err != nil {
				return err
			}
			filter := listing.Filter{Words: words, Direction: flags.direction, State: flags.state}
			if cmd.Flags().Changed("client") {
				filter.Client = &flags.client
			}
			entries, err := withNumbers(cmd, sb, listing.List(sb, filter), opcodes, flags.client)
			switch {
			case err != nil:
				return err
			case len(entries) == 0:
				return fmt.Errorf("no struct matches%s", suggest.Hint(strings.Join(words, ""), slices.Values(slices.Sorted(slices.Values(sb.StructNames())))))
			case asJSON:
				return printJSONLines(cmd.OutOrStdout(), entries)
			}
			rows := [][]string{{"STRUCT", "OPCODE", "NUMBER", "DIRECTION", "STATE", "VERSIONS"}}
			for _, e := range entries {
				rows = append(rows, []string{e.Name, strings.Join(e.Opcodes, ", "), e.numbers, oneWay(e.Direction, e.Opcodes), strings.Join(e.States, ", "), joinVersions(e.Versions)})
			}
			return printColumns(cmd.OutOrStdout(), rows, headingStyle)
		},
	}
	flags.register(cmd, t)
	flags.registerClient(cmd)
	flags.registerDirection(cmd)
	flags.registerState(cmd, "only the frames of the state `NAME`")
	cmd.Flags().StringVar(&opcodes, "opcodes", "", "show the numbers of the EverQuest II opcode table in `FILE`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each struct")
	return cmd
}

// numberedEntry is a struct with the numbers of its opcodes, where the table has them.
type numberedEntry struct {
	listing.Entry
	Number      *uint16 `json:"opcode_number,omitempty"`
	InnerNumber *uint16 `json:"inner_opcode_number,omitempty"`
	numbers     string  // both, for people to read
}

// withNumbers adds the numbers that a client has in the opcode table of a file, unless file is empty.
func withNumbers(cmd *cobra.Command, sb *builder.StructBuilder, entries []listing.Entry, file string, client types.Version) ([]numberedEntry, error) {
	numbered := make([]numberedEntry, len(entries))
	for i := range entries {
		numbered[i].Entry = entries[i]
	}
	if file == "" {
		return numbered, nil
	}
	table, err := eq2.LoadOpcodeTable(file)
	if err != nil {
		return nil, err
	}
	warnOfTable(cmd, table)
	if err := checkClient(table, client); err != nil {
		return nil, cmp.Or(needs(err), err)
	}
	lookUp := func(name string) (*uint16, string) {
		n, err := table.Opcode(name, client)
		if err != nil {
			return nil, "none"
		}
		return &n, fmt.Sprintf("%d (0x%04X)", n, n)
	}
	for i := range numbered {
		e := &numbered[i]
		v, _ := sb.Variant(e.Name, client) // After an error it has no opcode.
		if v.OpcodeName != "" {
			e.Number, e.numbers = lookUp(v.OpcodeName)
		}
		if eq2.HasEnvelope(v.OpcodeName, v.OpcodeType) {
			var inner string
			e.InnerNumber, inner = lookUp(v.OpcodeType)
			e.numbers += ", inner " + inner
		}
	}
	return numbered, nil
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
