package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/diff"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/listing"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type diffFlags struct {
	packetFlags
	from, to *types.Version // nil unless given
	asJSON   bool
}

func newDiffCommand(t *tool) *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff [flags] [OLD [NEW]]",
		Short: "Compare two versions of a struct, or two packets, field by field",
		Long: `With no argument, diff compares the layouts that --struct has for the clients --from and
--to: by default the newest, and the one before it.

With arguments, it compares two packets. Each is hex, a file or -, as for decode; one
argument must hold both. --from and --to then give each packet's client.`,
		Example: `  packetstruct diff --struct LS_LoginReply --from 1096 --to 1193
  packetstruct diff --struct GuildInfo 0103004f616b 010300456c6d
  packetstruct diff --protocol uo --direction to_client before.txt after.txt`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return flags.versions(cmd.OutOrStdout())
			}
			return flags.packets(cmd, args)
		},
	}
	flags.register(cmd, t)
	flags.registerOpcodes(cmd)
	version := func(into **types.Version) parsedFlag {
		return func(text string) error {
			v, err := flags.parseClient(text)
			*into = &v
			return err
		}
	}
	cmd.Flags().Var(version(&flags.from), "from", "the client `VERSION` of the old side")
	cmd.Flags().Var(version(&flags.to), "to", "the client `VERSION` of the new side (default: --client)")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object for each difference")
	return cmd
}

func (f *diffFlags) versions(w io.Writer) error {
	name := f.options.Struct
	if name == "" {
		return usagef("give --struct NAME to compare its versions, or two packets")
	}
	sb, err := f.loadInState(name)
	if err != nil {
		return err
	}
	newer, err := listing.Of(sb, name, *cmp.Or(f.to, &f.client))
	if err != nil {
		return err
	}
	if f.from == nil {
		i := slices.Index(newer.Versions, newer.Version)
		if i == 0 {
			return fmt.Errorf("%s has no version before %v", name, newer.Version)
		}
		f.from = &newer.Versions[i-1]
	}
	older, err := listing.Of(sb, name, *f.from)
	if err != nil {
		return err
	}
	return f.print(w, layoutTitle(older)+": "+sizeText(older), layoutTitle(newer)+": "+sizeText(newer), diff.Versions(older, newer))
}

func (f *diffFlags) packets(cmd *cobra.Command, args []string) error {
	if slices.Equal(args, []string{"-", "-"}) {
		args = args[:1]
	}
	sb, err := f.loadInState(f.options.Struct)
	if err != nil {
		return err
	}
	options, err := f.benchOptions()
	if err != nil {
		return err
	}
	if f.from == nil && f.to == nil && seemVersions(workbench.New(sb, options), args) {
		cmd.PrintErrf("packetstruct: the arguments are read as packets; to compare versions, write --from %s --to %s\n", args[0], args[1])
	}
	clients := []*types.Version{f.from, f.to}
	var reports []*workbench.Report
	var given []string
	for i, arg := range args {
		options.Client = *cmp.Or(clients[i], &f.client)
		bench := workbench.New(sb, options)
		packets, err := readPackets(cmd, bench, arg, 2/len(args))
		if err != nil {
			return err
		}
		for _, p := range packets {
			p.Client = *cmp.Or(clients[len(reports)], &p.Client)
			r := bench.Decode(p)
			for _, adviser := range workbench.Advisers() {
				if advice := adviser(bench, r); advice != "" && !slices.Contains(given, advice) {
					given = append(given, advice)
					complain(cmd.ErrOrStderr(), errors.New(advice))
				}
			}
			if r.Values == nil {
				return whyUnread(r)
			}
			reports = append(reports, r)
		}
	}
	changes := diff.Packets(reports[0], reports[1], diff.Style{Names: !f.asJSON})
	if reports[0].Partial || reports[1].Partial {
		return errors.New("the packets have too many fields to compare within the limit on memory")
	}
	title := func(r *workbench.Report) string { return titleOf(r.Definition) + ": " + textfile.Escape(r.Summary()) }
	if err := f.print(cmd.OutOrStdout(), title(reports[0]), title(reports[1]), changes); err != nil {
		return err
	}
	return cmp.Or(reports[0].Err, reports[1].Err)
}

// seemVersions reports whether two arguments were probably meant as client versions. That
// is so if they parse as versions, and pick different layouts of --struct.
func seemVersions(bench *workbench.Bench, args []string) bool {
	var picked []types.Version
	for _, arg := range args {
		client, err := types.ParseVersion(arg)
		if err != nil || client.String() != arg || !client.IsDotted() && len(arg) > len("65535") || exists(arg) {
			return false
		}
		if v, err := bench.Builder.Variant(bench.Struct, client); err == nil {
			picked = append(picked, v.From)
		}
	}
	return len(picked) == 2 && picked[0] != picked[1]
}

// readPackets returns the packets of an argument, which must hold exactly n.
func readPackets(cmd *cobra.Command, bench *workbench.Bench, arg string, n int) ([]workbench.Packet, error) {
	in, err := openInput(cmd, []string{arg})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	var packets []workbench.Packet
	for p := range bench.Packets(in.name, in) {
		if p.Err != nil {
			return nil, cmp.Or(needs(p.Err), p.Err)
		}
		packets = append(packets, p)
		if len(packets) > n {
			return nil, fmt.Errorf("%s holds more than %s; diff compares two in all", in.name, workbench.Count(n, "packet"))
		}
	}
	if len(packets) < n {
		return nil, fmt.Errorf("%s holds %s; diff compares two in all", in.name, workbench.Count(len(packets), "packet"))
	}
	return packets, nil
}

// whyUnread explains a report for which no struct was tried.
func whyUnread(r *workbench.Report) error {
	if r.Err == nil && r.Packet.Note != "" {
		return fmt.Errorf("a packet has no fields to compare: %s", r.Packet.Note)
	}
	if r.Err == nil && r.Packet.Wire != nil {
		return errors.New("a packet has no struct of its own to compare, only parts")
	}
	err := cmp.Or(r.Err, workbench.ErrNeedStruct)
	return cmp.Or(needs(err), err)
}

var changeStyles = map[diff.Kind]style{diff.Added: green, diff.Removed: red}

func (f *diffFlags) print(w io.Writer, older, newer string, changes []diff.Change) error {
	if f.asJSON {
		return printJSONLines(w, changes)
	}
	if _, err := fmt.Fprintf(w, "--- %s\n+++ %s\n", older, newer); err != nil {
		return err
	}
	if len(changes) == 0 {
		_, err := fmt.Fprintln(w, "no differences")
		return err
	}
	rows := [][]string{{"CHANGE", "FIELD", "DETAIL"}}
	for _, c := range changes {
		detail := c.Old + c.New
		if c.Kind != diff.Added && c.Kind != diff.Removed {
			detail = cmp.Or(c.Old, "none") + " -> " + cmp.Or(c.New, "none")
		}
		rows = append(rows, []string{string(c.Kind), c.Path, detail})
	}
	return printColumns(w, rows, func(row int) style {
		if row == 0 {
			return dim
		}
		return changeStyles[changes[row-1].Kind]
	})
}
