package command

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
)

// input is what a subcommand reads.
type input struct {
	io.ReadCloser
	name string
	size int64 // the size of a regular file, or else 0
	// isArgs is set when the arguments themselves are the input.
	isArgs bool
}

// openInput opens HEX..., FILE or -. No argument stands for standard input.
func openInput(cmd *cobra.Command, args []string) (*input, error) {
	if len(args) == 0 || len(args) == 1 && (args[0] == "-" || exists(args[0])) {
		return openFile(cmd, args)
	}
	text := strings.Join(args, " ")
	// In a file, a first word such as 0000 is an offset. On one line of arguments it is data.
	if data, ok := plainHex(text); ok {
		text = hex.EncodeToString(data)
	} else if err := checkDump(args, text); err != nil {
		return nil, err
	}
	return &input{ReadCloser: io.NopCloser(strings.NewReader(text + "\n")), name: "(arguments)", isArgs: true}, nil
}

func plainHex(text string) (data []byte, ok bool) {
	for word := range strings.FieldsSeq(text) {
		var err error
		data, err = hex.AppendDecode(data, []byte(word))
		if err != nil {
			return nil, false
		}
	}
	return data, !strings.ContainsAny(strings.TrimSpace(text), "\r\n")
}

// checkDump returns an error if the arguments are not a hex dump and look like file names.
func checkDump(args []string, text string) error {
	_, err := dump.NewReader("", strings.NewReader(text)).Next()
	switch {
	case err == nil:
	case slices.ContainsFunc(args, func(arg string) bool { return arg == "-" || exists(arg) }):
		return usagef("give one FILE, or hex; there are %d arguments", len(args))
	case errors.Is(err, dump.ErrNoDump), !strings.ContainsAny(text, " \n") && strings.ContainsAny(text, "./"):
		return fmt.Errorf("%s: no such file, and it is not hex", textfile.Clip(text))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil || errors.Is(err, fs.ErrPermission) && strings.Contains(path, string(os.PathSeparator))
}

// openFile opens FILE or -. No argument stands for standard input.
func openFile(cmd *cobra.Command, args []string) (*input, error) {
	if len(args) == 0 || args[0] == "-" {
		if isTerminal(cmd.InOrStdin()) {
			cmd.PrintErrln("Reading standard input. Paste, and end with " + endOfInput + " on a line of its own.")
			// All of it is read first, so that no output comes between the pasted lines.
			pasted, err := io.ReadAll(cmd.InOrStdin())
			return &input{ReadCloser: io.NopCloser(bytes.NewReader(pasted)), name: stdinName}, err
		}
		return &input{ReadCloser: io.NopCloser(cmd.InOrStdin()), name: stdinName}, nil
	}
	f, err := os.Open(args[0])
	if err != nil {
		return nil, err
	}
	in := &input{ReadCloser: f, name: args[0]}
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		in.size = info.Size()
	}
	return in, nil
}

// warnOfTable prints the warnings of an opcode table, which may be nil.
func warnOfTable(cmd *cobra.Command, table *eq2.OpcodeTable) {
	for _, warning := range table.Warnings() {
		complain(cmd.ErrOrStderr(), warning)
	}
}

const stdinName = "(standard input)"
