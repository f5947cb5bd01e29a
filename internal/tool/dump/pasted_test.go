package dump_test

import (
	"encoding/hex"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding/unicode"
)

func replace(pattern, with string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(s string) string { return re.ReplaceAllString(s, with) }
}

func prefix(p string) func(string) string { return replace(`(?m)^(.+)$`, p+"$1") }

func around(before, after string) func(string) string {
	return func(s string) string { return before + s + after }
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
	return func(s string) string {
		wide, _ := unicode.UTF16(order, bom).NewEncoder().String(s)
		return wide
	}
}

// changes are what happens to a dump between the program that wrote it and ours.
var changes = map[string]func(string) string{
	"CRLF":               replace("\n", "\r\n"),
	"CR":                 replace("\n", "\r"),
	"CR CR LF":           replace("\n", "\r\r\n"),
	"no last newline":    strings.TrimSpace,
	"double spaced":      replace("\n", "\n\n"),
	"upper case":         strings.ToUpper,
	"lower case":         strings.ToLower,
	"byte order mark":    around("\ufeff", ""),
	"DOS end of file":    around("", "\x1a"),
	"UTF-16LE":           utf16(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16BE":           utf16(unicode.BigEndian, unicode.UseBOM),
	"UTF-16 and no mark": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
	"tabs to spaces":     replace("\t", "    "),
	"tabs to one space":  replace("\t", " "),
	"squeezed spaces":    replace("[ \t]+", " "),
	"no-break spaces":    replace(" ", "\u00a0"),
	"trailing spaces":    replace("\n", " \t\n"),
	"indented":           prefix("    "),
	"indented by tabs":   prefix("\t\t"),
	"fenced":             around("```c\n", "```\n"),
	"prose":              around("This one fails with client 1154:\n", "\nWhat is wrong?\n"),
	"quoted":             prefix("> "),
	"line comments":      prefix("// "),
	"shell comments":     prefix("# "),
	"block comment":      func(s string) string { return "/*\n" + s + "*/\n" },
	"starred comment":    func(s string) string { return "/**\n" + prefix(" * ")(s) + " *\n */\n" },
	"IRC":                prefix("[12:00] <nick> "),
	"IRC with a date":    prefix("2020-01-02 12:00:01 <@nick> "),
	"nick alone":         prefix("<dead> "),
	"chat with a colon":  prefix("[3:04 PM] Some One: "),
}

func TestPastedAndSaved(t *testing.T) {
	for change, apply := range changes {
		for name, s := range samples {
			if strings.Contains(s.text, "/*") && strings.HasPrefix(apply(s.text), "/*") {
				continue // C comments do not nest
			}
			t.Run(change+"/"+name, func(t *testing.T) {
				assert.Equal(t, hex.EncodeToString(s.want.Data), hexOf(t, apply(s.text)))
			})
		}
	}
}

func TestProseInAnyEncodingBeforeADump(t *testing.T) {
	const short = "73 2a\n"
	for _, text := range []string{short, "Größe:\n\n" + short, "Вот пакет\n\n" + short, strings.Repeat("Voilà un texte.\n\n", 100) + short} {
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			assert.Equal(t, "732a", hexOf(t, utf16(order, unicode.UseBOM)(text)), "%.20q", text)
			assert.Equal(t, "732a", hexOf(t, utf16(order, unicode.IgnoreBOM)(text)), "%.20q", text)
		}
	}
	for _, prose := range []string{"\xc2\xee\xf2 \xef\xe0\xea\xe5\xf2", strings.Repeat("Voil\xe0 un texte. ", 100), strings.Repeat("数据包", 400)} {
		assert.Equal(t, "732a", hexOf(t, prose+"\n\n"+short), "%.20q", prose)
	}
}
