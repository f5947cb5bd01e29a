package construct

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds text in the encodings that users register.

// charsetRule converts text, and leaves its framing to the rule of raw text.
type charsetRule struct {
	step.SpanRule
	*schema.Charset
}

func (c charsetRule) Append(dst []byte, s string) ([]byte, error) {
	encoded, err := c.Encoding.NewEncoder().String(s)
	if err != nil || !utf8.ValidString(s) {
		return dst, fmt.Errorf("%w: the text cannot be written in %s", buffer.ErrRange, c.Name)
	}
	return c.SpanRule.Append(dst, encoded)
}

// Decode implements [step.Charset].
func (c charsetRule) Decode(value []byte) (string, error) {
	text, err := c.Encoding.NewDecoder().Bytes(value)
	// A decoder puts U+FFFD in place of invalid bytes, which some encodings can also hold.
	if err == nil && bytes.ContainsRune(text, utf8.RuneError) {
		again, _ := c.Encoding.NewEncoder().Bytes(text) // After an error, it differs.
		if !bytes.Equal(again, value) {
			err = buffer.ErrMalformed
		}
	}
	if err != nil {
		return "", fmt.Errorf("%w: the text is not valid %s", buffer.ErrMalformed, c.Name)
	}
	return string(text), nil
}

// Resume implements [step.Scanner].
func (c charsetRule) Resume(scanned int) int {
	if scanner, ok := c.SpanRule.(step.Scanner); ok {
		return scanner.Resume(scanned)
	}
	return 0
}
