package opcodefile

import (
	"regexp"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

var (
	// flatLine captures the name and the digits. Whatever follows the number is a comment.
	flatLine   = regexp.MustCompile(`(?i)^\s*(OP_\w+)\s*=\s*0x([^\s#;/,]*)`)
	insertLine = regexp.MustCompile(`(?i)^\s*(INSERT|REPLACE)\s+(\w+\s+)*INTO\s+\S*` + tableName + "[`\"]?\\s*(\\(|VALUES|$)")
)

// isFlat tells the formats apart by content, since a flat file may hold any other line.
func isFlat(text string) bool {
	flat := false
	for line := range strings.Lines(text) {
		if insertLine.MatchString(line) {
			return false
		}
		flat = flat || flatLine.MatchString(line)
	}
	return flat
}

func readFlat(t *table) error {
	pos := 0
	for line := range strings.Lines(t.text) {
		if match := flatLine.FindStringSubmatch(line); match != nil {
			name, digits := match[1], match[2]
			opcode, err := strconv.ParseUint(digits, 16, 16)
			if err != nil {
				return t.errorf(pos, "%s is %q, want a number from 0x0000 to 0xFFFF", textfile.Clip(name), "0x"+textfile.Clip(digits))
			}
			if err := t.add(everyVersion, name, uint16(opcode), pos, refuse); err != nil {
				return err
			}
		}
		pos += len(line)
	}
	return nil
}
