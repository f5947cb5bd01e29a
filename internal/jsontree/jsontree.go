// Package jsontree reads JSON into a tree that keeps what encoding/json's own values
// lose: the order of keys, repeated keys, the digits of numbers, and line numbers.
package jsontree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// Kind is the kind of a JSON value.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a string", "a list", "an object"}[k]
}

// Node is a JSON value.
type Node struct {
	Kind  Kind
	Line  int
	Key   string // the value's key, if it is in an object
	Text  string // the content of a string, or the spelling of a number, true or false
	Items []Node // the values in a list or an object
}

const maxDepth = 128

// Text returns the text of a JSON file, in any encoding that an editor saves. It refuses a
// file that is only partly UTF-8, because reading that as Windows-1252 would garble its strings.
func Text(data []byte) (string, error) {
	if c, found := textfile.FindCodePage(data); found && c.Mixed {
		return "", fmt.Errorf("line %d: the byte 0x%02X is not UTF-8, but other text in the JSON is; save it all as UTF-8", c.Line, c.Byte)
	}
	return textfile.Plain(data), nil
}

// Parse reads the one JSON value in the [Text] of data.
func Parse(data []byte) (*Node, error) {
	text, err := Text(data)
	if err != nil {
		return nil, err
	}
	p := parser{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	root := new(Node)
	err = p.value(root, 0)
	if rest := strings.TrimLeft(text[p.read:], " \t\r\n"); err == nil && rest != "" {
		p.advance(len(text) - len(rest))
		err = errors.New("there is more after the first value")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		p.advance(len(strings.TrimRight(text, " \t\r\n")))
		err = errors.New("the JSON is empty or ends early")
	}
	if err != nil {
		hint := hintFor(text[p.read:])
		p.advance(len(text) - len(strings.TrimLeft(text[p.read:], " \t\r\n,:")))
		return nil, fmt.Errorf("line %d: %w%s", p.line, err, hint)
	}
	return root, nil
}

// hintFor returns advice if the unread text starts with a common mistake.
func hintFor(unread string) string {
	next := strings.TrimLeft(unread, " \t\r\n,:")
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(next, prefix) })
	}
	switch {
	case starts("}", "]") && strings.Contains(unread[:len(unread)-len(next)], ","):
		return "; remove the comma before it"
	case starts("//", "/*", "#"):
		return "; JSON has no comments"
	case starts("```"):
		return "; remove the Markdown fence"
	case starts("NaN", "Infinity", "-Infinity"):
		return `; write "NaN" and "Infinity" in quotes`
	case starts("'", "“", "‘"):
		return "; JSON takes straight double quotes"
	}
	return ""
}

type parser struct {
	text       string
	decoder    *json.Decoder
	read, line int
}

func (p *parser) advance(to int) {
	if to > p.read {
		p.line, p.read = p.line+strings.Count(p.text[p.read:to], "\n"), to
	}
}

func (p *parser) token() (json.Token, error) {
	token, err := p.decoder.Token()
	if err != nil {
		return nil, err
	}
	raw := p.text[p.read:p.decoder.InputOffset()]
	p.advance(int(p.decoder.InputOffset()))
	// The decoder would put U+FFFD in place of half a surrogate pair silently.
	if s, ok := token.(string); ok && strings.Contains(s, "\uFFFD") &&
		strings.Count(s, "\uFFFD") > strings.Count(raw, "\uFFFD")+strings.Count(strings.ToLower(raw), `\ufffd`) {
		return nil, errors.New("a string holds half of a surrogate pair")
	}
	return token, nil
}

func (p *parser) value(n *Node, depth int) error {
	token, err := p.token()
	n.Line = p.line
	switch t := token.(type) {
	case bool:
		n.Kind, n.Text = Bool, fmt.Sprint(t)
	case json.Number:
		n.Kind, n.Text = Number, t.String()
	case string:
		n.Kind, n.Text = String, t
	case json.Delim:
		n.Kind = List
		if t == '{' {
			n.Kind = Object
		}
		return p.items(n, depth+1)
	}
	return err
}

func (p *parser) items(n *Node, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("the JSON nests deeper than the limit of %d", maxDepth)
	}
	for p.decoder.More() {
		var item Node
		if n.Kind == Object {
			key, err := p.token()
			if err != nil {
				return err
			}
			item.Key, _ = key.(string)
		}
		if err := p.value(&item, depth); err != nil {
			return err
		}
		n.Items = append(n.Items, item)
	}
	_, err := p.token()
	return err
}
