package opcodefile

import (
	"regexp"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
)

// maxSkipped is how many skipped lines are reported.
const maxSkipped = 20

var (
	// flatLine captures the name and the digits. Whatever follows the number is a comment.
	flatLine = regexp.MustCompile(`(?i)^\s*["']?(OP_\w+)["']?\s*=\s*["']?0x([^\s#;/,"']*)`)
	// nearMiss matches a line that was meant to give a name a number.
	nearMiss   = regexp.MustCompile(`(?i)^\s*(?:(?:#define\s+)?["']?OP_[^#;]*?[\s=:,]["'$]*\w|\w+\s*=\s*["']?0x)`)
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
	return flat || nearMiss.MatchString(text)
}

func readFlat(t *table) error {
	pos := 0
	for line := range strings.Lines(t.text) {
		match := flatLine.FindStringSubmatch(line)
		switch {
		case match != nil:
			name, digits := match[1], match[2]
			opcode, err := strconv.ParseUint(digits, 16, 16)
			if err != nil {
				return t.errorf(pos, "%s is %q, want a number from 0x0000 to 0xFFFF", textfile.Clip(name), "0x"+textfile.Clip(digits))
			}
			if err := t.add(everyVersion, Row{Name: name, Opcode: uint16(opcode), pos: pos}, refuse); err != nil {
				return err
			}
		case len(t.skipped) < maxSkipped && nearMiss.MatchString(line):
			t.skipped = append(t.skipped, t.errorf(pos, "%q is skipped: want a line such as OP_Demo=0x012C", textfile.Clip(strings.TrimSpace(line))))
		}
		pos += len(line)
	}
	return nil
}
