package command

import (
	"bytes"
	"cmp"
	"errors"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
)

type genFlags struct {
	setFlags
	options                     gen.Options
	opcodes, output, codeOutput string
}

func genCommand(t *tool) *cobra.Command {
	var g genFlags
	cmd := &cobra.Command{
		Use:   "gen [flags]",
		Short: "Write Go types and opcode constants for the definitions",
		Long: "Gen writes one tagged Go type for each struct, for package bind, and constants for\n" +
			"the opcodes. A type serves every version of its struct, or those of --client.",
		Example: "  packetstruct gen --protocol uo --package uo -o packets.go\n" +
			"  packetstruct gen -d WorldStructs.xml --client 546 --opcodes opcodes.sql --struct WS_HearChat",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return g.run(cmd) },
	}
	g.register(cmd, t)
	flags := cmd.Flags()
	flags.StringSliceVar(&g.options.Structs, "struct", nil, "only the struct `NAME`; repeatable, or a list with commas")
	flags.Var(parsedFlag(g.addClients), "client", "only what the client `VERSION` uses; repeatable, or a list with commas")
	flags.StringVar(&g.opcodes, "opcodes", "", "add the numbers that the EverQuest II opcode table in `FILE` gives one --client")
	flags.StringVar(&g.options.Package, "package", "", "the Go package's `NAME` (default: $GOPACKAGE, the folder of -o, or packets)")
	flags.StringVarP(&g.output, "output", "o", "", "write to `FILE` and not to standard output")
	flags.BoolVar(&g.options.Code, "code", false, "add straight-line code, which bind runs in place of the interpreter")
	flags.StringVar(&g.codeOutput, "code-output", "", "write the code of --code to a `FILE` of its own")
	return cmd
}

func (g *genFlags) addClients(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		client, err := g.parseClient(text)
		if err != nil {
			return err
		}
		g.options.Clients = append(g.options.Clients, client)
	}
	return nil
}

func (g *genFlags) run(cmd *cobra.Command) (err error) {
	if g.output == "-" {
		g.output = ""
	}
	options := g.options
	options.Package = cmp.Or(options.Package, os.Getenv("GOPACKAGE"), folderPackage(g.output), "packets")
	options.PackageDoc = !hasGoSiblings(g.output, g.codeOutput)
	options.Code = options.Code && g.codeOutput == ""
	if g.codeOutput != "" && filepath.Clean(g.codeOutput) == filepath.Clean(g.output) {
		return usageError{errors.New("--code-output needs another file than --output; for one file, use --code")}
	}
	if g.opcodes != "" {
		options.Opcodes, err = eq2.LoadOpcodeTable(g.opcodes)
		if err != nil {
			return err
		}
		warnOfTable(cmd, options.Opcodes)
	}
	if err := options.Check(); err != nil {
		return usageError{err}
	}
	sb, err := g.load()
	if err != nil {
		return err
	}
	source, err := gen.Generate(sb, options)
	if err == nil && g.codeOutput != "" {
		err = writeCode(g.codeOutput, sb, options)
	}
	switch {
	case err != nil:
		return err
	case g.output == "":
		_, err = cmd.OutOrStdout().Write(source)
		return err
	}
	return writeGenerated(g.output, source)
}

func writeCode(path string, sb *builder.StructBuilder, options gen.Options) error {
	source, err := gen.GenerateCode(sb, options)
	if err != nil {
		return err
	}
	return writeGenerated(path, source)
}

// folderPackage returns the name of a file's folder, if a package can have it.
func folderPackage(file string) string {
	path, err := filepath.Abs(file)
	if name := filepath.Base(filepath.Dir(path)); file != "" && err == nil && token.IsIdentifier(name) {
		return name
	}
	return ""
}

// hasGoSiblings reports whether the file's folder has Go files that gen does not write, one of
// which should then hold the package comment.
func hasGoSiblings(file, codeFile string) bool {
	if file == "" {
		return false
	}
	entries, _ := os.ReadDir(filepath.Dir(file)) // A missing folder has none.
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return e.Name() != filepath.Base(file) && e.Name() != filepath.Base(codeFile) && strings.HasSuffix(e.Name(), ".go") && !strings.HasSuffix(e.Name(), "_test.go")
	})
}

// writeGenerated writes the source, unless path is a regular file that already holds it.
func writeGenerated(path string, source []byte) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, source) {
			return nil
		}
	}
	return textfile.Replace(path, source)
}
