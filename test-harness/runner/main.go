// Runner answers the cases of the comparison protocol: one JSON case a line on
// standard input, one result a line on standard output. Its arguments are the
// definition files, in load order. The protocol is described in docs/comparison.md.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
)

func main() {
	if err := run(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(files []string, in io.Reader, out io.Writer) error {
	sb, err := lineproto.Load(files)
	if err != nil {
		return err
	}
	results := json.NewEncoder(out)
	return lineproto.EachLine(in, func(line []byte) error {
		var c lineproto.Case
		if err := json.Unmarshal(line, &c); err != nil {
			// The fault may have come before the id, which the answer should still echo.
			var label struct{ ID string }
			_ = json.Unmarshal(line, &label)
			return results.Encode(lineproto.Result{ID: label.ID, Got: []string{}, Error: err.Error()})
		}
		return results.Encode(lineproto.Run(sb, &c))
	})
}
