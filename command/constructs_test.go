package command

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

const constructs = "../testdata/tools/constructs.xml"

// Frames of constructs.xml.
const (
	numbersFrame = "aa0e0001ac020301117007ff8101ac02"
	listsFrame   = "aa1400020201ac020101016100000101020200020102"
	textChoice   = "aa0700050102686900"
	listChoice   = "aa0700050302010200"
	codedFrame   = "aa0d000601 37 014141 0200000505 09"
	shortOptions = "aa0700030005000001"
)

// doubled is a codec: a count, and then each byte twice.
type doubled struct{}

func (doubled) Append(dst, content []byte) ([]byte, error) {
	dst = append(dst, byte(len(content)))
	for _, b := range content {
		dst = append(dst, b, b)
	}
	return dst, nil
}

func (doubled) Consume(src []byte, _ int) (content []byte, n int, err error) {
	if len(src) == 0 || len(src) <= 2*int(src[0]) {
		return nil, 0, io.ErrUnexpectedEOF
	}
	for i := range int(src[0]) {
		content = append(content, src[1+2*i])
	}
	return content, 1 + 2*len(content), nil
}

// plus is a codec for an integer in one byte, to which 48 is added.
type plus struct{}

func (plus) Append(dst []byte, v uint64) ([]byte, error) { return append(dst, byte(v+48)), nil }

func (plus) Consume(src []byte) (v uint64, n int, err error) {
	if len(src) == 0 {
		return 0, 0, io.ErrUnexpectedEOF
	}
	return uint64(src[0] - 48), 1, nil
}

var spaces = regexp.MustCompile(` +`)

// withCodecs runs a command line on constructs.xml, and returns both outputs with single spaces.
func withCodecs(stdin, line string) string {
	var out bytes.Buffer
	Run(append(split(line), "-d", constructs), strings.NewReader(stdin), &out, &out,
		WithBuilderOptions(builder.WithBytesCodec("doubled", doubled{}), builder.WithIntegerCodec("digit", plus{})))
	return spaces.ReplaceAllString(out.String(), " ")
}

func TestConstructsAreShown(t *testing.T) {
	for line, parts := range map[string][]string{
		"decode " + numbersFrame:        {"(length) 14\n", "(opcode) 0x01\n", "pace -1 (back)\n", "heading 129 (east|backwards)\n", "paces 1 (run), 300\n"},
		"decode --json " + numbersFrame: {`"pace":-1,"heading":129,`},
		"decode " + listsFrame:          {"ac 02 ids[1] 300\n", "grid[1][0] 1 (east)\n"},
		"decode " + textChoice:          {`02 68 69 value "hi"`},
		"decode " + listChoice:          {"value(count) 2\n", "value[1] 2\n"},
		"decode aa0400050201":           {"value.x 1\n", "value.y error"},
		"decode aa03001301":             {"Several", "opcode 0x13\n"},
		"decode " + codedFrame:          {"37 points 7\n", "blob 1 byte\n", "codec 00 05 inner 5\n", "after 9\n"},

		// After a failure, JSON has the same form.
		"decode --json aa1300020201ac0201010161000001010202000201": {`"ids":[1,300],"rows":[{"names":["a"]}],"points":[{"x":1,"y":2}],"grid":[[],[1]]}`},
		"decode --json aa06000501026869":                           {`"kind":1,"value":"hi"}`},

		"diff " + numbersFrame + " aa0e0001ac020301117007008101ac02":        {"pace -1 (back) -> 0 (walk)"},
		"diff --json " + numbersFrame + " aa0e0001ac020301117007008101ac02": {`"old":"-1","new":"0"`},
		"diff " + textChoice + " aa050005000700":                            {`changed value "hi" -> 7`},
		"guess --top 1 " + listsFrame:                                       {"Lists 0 fits exactly"},
		"list 0x13":                                                         {"Several 0x10, 0x12-0x14 both"},
		"describe Several":                                                  {"Several: 0x10, 0x12-0x14, both"},
	} {
		got := withCodecs("", line)
		for _, part := range parts {
			assert.Contains(t, got, part, line)
		}
	}
	assert.NotContains(t, withCodecs("", "guess "+listsFrame), "Numbers")
}

func TestOneNameInTwoSwitchesKeepsItsNumbers(t *testing.T) {
	const cases = `<Case Is="0"><Data ElementName="v" Type="u8"/></Case><Case Is="1"><Data ElementName="v" Type="text" Prefix="u8"/></Case>`
	file := save(t, "two.xml", `<Struct Name="Two" ClientVersion="1"><Data ElementName="a" Type="u8"/><Data ElementName="b" Type="u8"/>
		<Switch On="a">`+cases+`</Switch><Switch On="b">`+cases+`</Switch></Struct>`)
	assert.Regexp(t, `v#1 +5\n.* v#4 +"a"`, execute(t, "", "decode", "-d", file, "--struct", "Two", "0001050161").stdout)
}

func TestFieldsOfANamedZlibBlockAreMarked(t *testing.T) {
	file := save(t, "zlib.xml", `<Struct Name="Z" ClientVersion="1"><Data ElementName="z" Type="zlib"><Data ElementName="a" Type="u8"/></Data></Struct>`)
	data := execute(t, `{"a":7}`, "encode", "-d", file, "--struct", "Z").stdout
	assert.Regexp(t, `\nzlib +07 +a +7\n`, execute(t, data, "decode", "-d", file, "--struct", "Z").stdout)
}

func TestConstructsGoThroughJSON(t *testing.T) {
	for _, frame := range []string{numbersFrame, listsFrame, textChoice, listChoice, codedFrame, "aa03001301"} {
		assert.Equal(t, strings.ReplaceAll(frame, " ", "")+"\n", withCodecs(withCodecs("", "decode --json "+frame), "encode"))
	}
}

func TestFiltersKnowTheConstructs(t *testing.T) {
	frames := strings.Join([]string{numbersFrame, listsFrame, textChoice, listChoice, shortOptions, "aa03001301"}, " ")
	name := regexp.MustCompile(`"struct":"(\w+)"`)
	for filter, want := range map[string]string{
		"pace == 'back'": "Numbers", "kind != 'run'": "Choice", "heading == 'east|backwards'": "Numbers", "paces in 'run', 'walk'": "Numbers",
		"backwards": "Numbers", "text:RUN": "Numbers Choice", "70000": "Numbers", "signed == -2": "Numbers",
		"ids == 300": "Lists", "ids[1] == 300": "Lists", "ids[0] == 300": "", "names == 'a'": "Lists", "points.y == 2": "Lists", "grid == 'east'": "Lists",
		"value == 'hi'": "Choice", "value[1] == 2": "Choice", "value == 0": "",
		"first == 1": "Options", "second == 5": "", "hue == 0": "",
		"opcode:0x13": "Several", "opcode:0x10": "",
	} {
		var got []string
		for _, m := range name.FindAllStringSubmatch(withCodecs("", fmt.Sprintf(`decode --json --filter "%s" %s`, filter, frames)), -1) {
			got = append(got, m[1])
		}
		assert.Equal(t, want, strings.Join(got, " "), filter)
	}
	assert.Contains(t, withCodecs("", `decode --filter "pace == 'rnu'" `+frames), `Pace has no value named "rnu"`)
}

func TestAMissingCodecIsExplained(t *testing.T) {
	got := execute(t, "", "decode", "-d", constructs, codedFrame, codedFrame)
	assert.Equal(t, exitBadInput, got.status)
	assert.Regexp(t, `before +1\n.* points +error: missing codec "digit"`, got.stdout)
	assert.Equal(t, 1, strings.Count(got.stderr, "command.WithBuilderOptions"), got.stderr)
	assert.Contains(t, execute(t, "{}", "encode", "-d", constructs, "--struct", "Coded").stderr, "command.WithBuilderOptions")
}

func TestEveryEncodingHasItsUsualNames(t *testing.T) {
	for names, c := range map[string]struct{ text, hex string }{
		"Shift_JIS sjis cp932": {"あ", "82a0"}, "euc-jp": {"あ", "a4a2"}, "euc-kr cp949": {"가", "b0a1"},
		"gbk gb2312 GB18030": {"中", "d6d0"}, "big5": {"中", "a4a4"}, "windows-1251 cp1251": {"я", "ff"}, "koi8-r": {"я", "d1"},
		"cp437 ibm437 cp850": {"é", "82"}, "iso-8859-2 latin2": {"ł", "b3"}, "ISO-8859-1": {"é", "e9"}, "utf-32le": {"é", "e9000000"},
	} {
		for name := range strings.FieldsSeq(names) {
			file := save(t, "text.xml", `<Struct Name="T" ClientVersion="1"><Data ElementName="t" Type="text" Encoding="`+name+`"/></Struct>`)
			assert.Equal(t, result{stdout: c.hex + "\n"}, execute(t, `{"t":"`+c.text+`"}`, "encode", "-d", file, "--struct", "T"), name)
		}
	}
}

func TestTheFullProtocolIsPointedOut(t *testing.T) {
	const remove, unknownCommand = "1d40000001", "bf0005fff0"
	for line, want := range map[string]string{
		"decode --protocol uo " + remove:                               "--protocol uo-full reads as DeleteObject",
		"decode --protocol moongate --json " + remove:                  "--protocol moongate-full reads as DeleteObject",
		"decode --protocol uo bf000d00040000000100000002":              "--protocol uo-full reads as Close",
		"diff --protocol uo " + remove + " " + remove:                  "--protocol uo-full reads as DeleteObject",
		"decode --protocol uo-full " + remove:                          "",
		"decode --protocol uo --direction to_server 732a":              "",
		"decode --protocol uo --direction to_server " + remove:         "",
		"decode --protocol uo --direction to_client " + unknownCommand: "",
	} {
		got := execute(t, "", split(line)...)
		assert.Contains(t, got.stderr, want, line)
		assert.Equal(t, want == "", got.stderr == "", "%s: %s", line, got.stderr)
	}
}

func TestFramingKeepsItsSign(t *testing.T) {
	const minusOne, list = "ffffffffffffffff", `<Data ElementName="r" Type="array" %s><Data Type="%s"/></Data>`
	for _, c := range []struct{ fields, hex, want string }{
		{fmt.Sprintf(list, `Prefix="varint"`, "u8"), "ffffffff0f", "r(count) -1\n"},
		{fmt.Sprintf(list, `Prefix="i16"`, "u8"), "feff", "r(count) -2\n"},
		{fmt.Sprintf(list, `Prefix="u64"`, "u8"), minusOne, "r(count) 18446744073709551615\n"},
		{fmt.Sprintf(list, `Until="-1"`, "i8"), "ff", "r(end) -1\n"},
		{fmt.Sprintf(list, `Until="5"`, "i8"), "05", "r(end) 5\n"},
		{`<Data Type="i8" Value="-3"/>`, "fd", "(constant) -3\n"},
	} {
		file := save(t, "sign.xml", `<Struct Name="S" ClientVersion="1">`+c.fields+`</Struct>`)
		got := execute(t, "", "decode", "-d", file, "--struct", "S", c.hex)
		assert.Contains(t, spaces.ReplaceAllString(got.stdout, " "), c.want)
	}
}
