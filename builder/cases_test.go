package builder_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

const (
	casesDir    = "../testdata/definitions"
	probeFields = `{"id":16909060,"name":"Bob","big":300,"has_guild":0,"guild":"Oak","count":2,"items":[{"item_id":7},{"item_id":513}]}`
	probeBytes  = "040302010300426f6200000000000000000000ff2c01000000000207000102"
)

// tsvRows returns the rows of a file, less its header.
func tsvRows(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// says reports whether a diagnostic has all the words, each with its alternatives.
func says(d builder.Diagnostic, words string) bool {
	message := strings.ToLower(d.String())
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		if !slices.ContainsFunc(strings.Split(word, "|"), func(s string) bool { return strings.Contains(message, s) }) {
			return false
		}
	}
	return true
}

func TestSavedCases(t *testing.T) {
	rows := tsvRows(t, filepath.Join(casesDir, "cases.tsv"))
	require.Len(t, rows, 43)
	for _, row := range rows {
		file, expectation, words := row[0], row[1], row[2]
		t.Run(file, func(t *testing.T) {
			sb, severity := builder.NewStructBuilder(), builder.SeverityWarning
			if expectation == "error" {
				severity = builder.SeverityError
				require.NoError(t, sb.ProcessXMLFile(filepath.Join(casesDir, "clean.xml")))
			}
			found, err := diagnose(sb, builder.File(filepath.Join(casesDir, file)))
			require.Equal(t, expectation == "error", err != nil, err)
			if expectation == "same" {
				assert.Empty(t, withoutNotes(found))
			} else {
				assert.True(t, slices.ContainsFunc(found, func(d builder.Diagnostic) bool { return d.Severity == severity && says(d, words) }), found)
			}
			if err != nil {
				_, err = sb.GetStruct("Leak", 1)
				require.ErrorIs(t, err, builder.ErrUnknownStruct)
				assert.Empty(t, sb.Diagnostics(), "clean.xml has not even a note")
			}
			assert.Equal(t, probeBytes, encode(t, sb, "Probe", 1, probeFields))
		})
	}
}

func TestOtherWaysToSaveTheSameFile(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(casesDir, "clean.xml"))
	require.NoError(t, err)
	clean := string(data)
	utf16be, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, xml := range map[string]string{
		"UTF-16BE":          utf16be,
		"lone CR":           replace("\n", "\r"),
		"one line":          replace("\n", ""),
		"single quotes":     replace(`"`, `'`),
		"no quotes":         replace(`"`, ``),
		"element case":      replace("<Data", "<DATA", "</Data", "</data", "<Struct", "<struct", "EQ2Emulator", "eq2emulator"),
		"padded values":     replace(`="`, `=" `, `" `, ` " `),
		"leading zeros":     replace(`"10"`, `"010"`, `"255"`, `"0255"`, `"1"`, `"001"`),
		"hex version":       replace(`ClientVersion="1"`, `ClientVersion="0x1"`),
		"character numbers": replace(`"id"`, `"&#105;&#x64;"`),
		"end tags":          replace(" />", "></Data>"),
		"plain types":       replace("int32", "u32", "int16", "u16", "int8", "u8", `"EQ2_16Bit_String"`, `"text" Prefix="u16"`),
		"two roots":         replace(`<Struct Name="Probe"`, `</EQ2Emulator><EQ2Emulator><Struct Name="Probe"`),
		"namespaces":        replace("<EQ2Emulator>", `<EQ2Emulator xmlns="urn:x" xmlns:xsi="y" xsi:schemaLocation="z">`),
		"comment elements":  replace("</Struct>", `<Comment>a <Data Type="nonsense"/> b</Comment></Struct>`),
	} {
		t.Run(name, func(t *testing.T) {
			sb := builder.NewStructBuilder()
			require.NoError(t, sb.ProcessXML(name, bytes.NewBufferString(xml)))
			assert.Empty(t, withoutNotes(sb.Diagnostics()))
			assert.Equal(t, probeBytes, encode(t, sb, "Probe", 1, probeFields))
		})
	}
}
