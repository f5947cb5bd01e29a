// Package lineproto runs the cases of the comparison protocol, through the public API
// alone. The protocol is described in docs/comparison.md.
package lineproto

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// Case is one line of input.
type Case struct {
	ID      string        `json:"id"`
	Defs    string        `json:"defs"`
	Struct  string        `json:"struct"`
	Version types.Version `json:"version"`
	Ops     []Op          `json:"ops"`
	Want    []string      `json:"want,omitempty"`
}

// Result is one line of output.
type Result struct {
	ID    string   `json:"id"`
	Got   []string `json:"got"`
	Error string   `json:"error,omitempty"`
}

// Op is the name of an operation followed by its arguments.
type Op []json.RawMessage

// Name returns the name of the operation, or "".
func (op Op) Name() string {
	var name string
	if len(op) > 0 {
		_ = json.Unmarshal(op[0], &name) // An op with no name is reported as unknown.
	}
	return name
}

// EachLine calls visit with every line that is not blank, however long.
func EachLine(r io.Reader, visit func(line []byte) error) error {
	lines := bufio.NewReaderSize(r, 1<<16)
	for {
		line, err := lines.ReadBytes('\n')
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			if err := visit(line); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// EachCase calls visit with every case of a file, which may be gzipped.
func EachCase(path string, visit func(*Case) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var r io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		r, err = gzip.NewReader(file)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	n := 0
	return EachLine(r, func(line []byte) error {
		var c Case
		n++
		if err := json.Unmarshal(line, &c); err != nil {
			return fmt.Errorf("%s: case %d: %w", path, n, err)
		}
		return visit(&c)
	})
}
