package builder_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

// In the samples, » marks the line of the fault.

func structOf(name string, content ...string) string {
	return `<Struct Name="` + name + `" ClientVersion="1">` + "\n" + strings.Join(content, "\n") + "\n</Struct>\n"
}

func body(content ...string) string { return structOf("S", content...) }

func field(name, attrs string) string { return `<Data ElementName="` + name + `" ` + attrs + `/>` }

func array(name, attrs string, content ...string) string {
	return `<Data ElementName="` + name + `" Type="array" ` + attrs + ">\n" + strings.Join(content, "\n") + "\n</Data>"
}

// faulty is a struct whose one field is at fault.
func faulty(attrs string) string { return body("»" + field("a", attrs)) }

func protocol(content ...string) string {
	return `<Protocol Name="p" Opcode="u8" Length="u16">` + "\n" + strings.Join(content, "\n") + "\n</Protocol>\n"
}

func enum(values ...string) string {
	return `<Enum Name="E"><Value Name="one" Is="1"/>` + "\n" + strings.Join(values, "\n") + "</Enum>\n"
}

func choice(on string, cases ...string) string {
	return `<Switch On="` + on + `">` + "\n" + strings.Join(cases, "\n") + "\n</Switch>"
}

func header(parts ...string) string {
	return `<Protocol Name="p"><Header>` + "\n" + strings.Join(parts, "\n") + "\n</Header></Protocol>"
}

// counted is a struct whose field after a count is at fault.
func counted(attrs string) string { return body(count, "»"+field("a", attrs)) }

// withSubcommand is a struct that says Subcommand itself.
func withSubcommand(content ...string) string {
	return `<Struct Name="S" Opcode="1" Subcommand="3">` + "\n" + strings.Join(content, "\n") + "\n</Struct>"
}

// huffmanWith is a table of 9-bit codes for the bytes, and the given last line.
func huffmanWith(last string) string {
	var codes strings.Builder
	for i := range 256 {
		fmt.Fprintf(&codes, `<Code Symbol="%d" Bits="%09b"/>`, i, i)
	}
	return "<Huffman>" + codes.String() + "\n" + last + "</Huffman>"
}

var (
	u8, count    = field("x", `Type="u8"`), field("num", `Type="u8"`)
	classic      = `ArraySizeVariable="num"`
	flush        = `<Code Symbol="flush" Bits="1"/>`
	opcode       = `<Opcode Type="u8"/>`
	case1, case2 = `<Case Is="1">` + u8 + `</Case>`, `<Case Is="2">` + u8 + `</Case>`
)

// faults holds samples that each give exactly one diagnostic.
var faults = []struct{ kind, words, xml string }{
	{"syntax", "error: ampersand", body("»" + field("a&b", `Type="u8"`))},
	{"no-struct", "error:", "»<EQ2Emulator><!-- <Struct/> --></EQ2Emulator>"},
	{"no-struct", "error:", "»<Overlay/>"},
	{"other-dialect", "error: EQ2EmulatorRewrite", "»<EQ2EmulatorRewrite>" + body(u8) + "</EQ2EmulatorRewrite>"},
	{"missing-attribute", "error: Name", `»<Struct ClientVersion="1"/>`},
	{"missing-attribute", "error: Lost ClientVersion", `»<Struct Name="Lost"/>` + body(field("a", `Substruct="Lost"`))},
	{"missing-attribute", "error: ElementName", body(`»<Data Type="u8"/>`)},
	{"missing-attribute", "error: Length", protocol(`»<Frame Opcode="1"/>`)},
	{"unknown-type", `error: "flaot" "float"?`, faulty(`Type="flaot"`)},
	{"unknown-type", `error: Type2 "sint16"?`, faulty(`Type="float" Type2="snit16"`)},
	{"unknown-type", `error: "array"?`, body(count, `»<Data ElementName="a" Type="Aray" `+classic+`>`, u8, `</Data>`)},
	{"unknown-type", "error: itn8", body("»"+field("num", `Type="itn8"`), array("a", classic, u8))},
	{"bad-number", "error: Size -1", faulty(`Type="u8" Size="-1"`)},
	{"bad-number", "error: Size 0", faulty(`Type="u8" Size="0"`)},
	{"bad-number", "error: Size", faulty(`Type="u8" Size=""`)},
	{"bad-number", "error: 1.5", faulty(`Type="u8" Default="1.5"`)},
	{"bad-number", "error: 1e99", faulty(`Type="f32" Default="1e99"`)},
	{"bad-number", "error: OversizedByte 256", faulty(`Type="u16" OversizedValue="9" OversizedByte="256"`)},
	{"bad-number", "error: OversizedValue 300", faulty(`Type="u16" OversizedValue="300" OversizedByte="1"`)},
	{"bad-number", "error: MaxArraySize 255", faulty(`Type="array" MaxArraySize="256" ` + classic)},
	{"bad-number", "error: Until", faulty(`Type="array" Until="ned"`)},
	{"bad-number", "error: 4294967296", `»<Struct Name="S" ClientVersion="4294967296"/>`},
	{"bad-number", "error: latest", `»<Struct Name="S" ClientVersion="latest"/>`},
	{"bad-number", "error: 0x100 255", protocol(`»<Struct Name="S" Opcode="0x100"/>`)},
	{"bad-value", `error: "utf-16be"?`, faulty(`Type="text" Encoding="utf16b"`)},
	{"bad-value", `error: "to_server"?`, `»<Struct Name="S" ClientVersion="1" Direction="toserver"/>`},
	{"bad-field", "error: Length Prefix", faulty(`Type="text" Length="3" Prefix="u8"`)},
	{"bad-field", `error: Length="30"`, faulty(`Type="text" Size="30"`)},
	{"bad-field", "error: Length", faulty(`Type="pad" Size="4"`)},
	{"bad-field", "error: only Until", faulty(`Type="array" ArraySize="2" Until="end"`)},
	{"bad-field", "error: MaxArraySize", faulty(`Type="array" ArraySize="9" MaxArraySize="8"`)},
	{"bad-field", "error: 9 Bits", faulty(`Type="u8" Bits="9"`)},
	{"bad-field", "error: 300", faulty(`Type="u8" Default="300"`)},
	{"bad-field", "error: Default Value", faulty(`Type="u8" Default="1" Value="1"`)},
	{"bad-field", "error: Substruct Include", faulty(`Substruct="A" Include="B"`)},
	{"bad-field", "error: integer", body("»" + array("a", `Until="0"`, field("x", `Type="f32"`)))},
	{"bad-condition", "error: integer end", faulty(`Type="u8" If="a =="`)},
	{"bad-condition", "error: name", faulty(`Type="u8" IfSet="a,"`)},
	{"bad-framing", "error: <Protocol", `»<Struct Name="S" Opcode="1"/>`},
	{"bad-framing", `error: Opcode="u8"`, `<Protocol Name="p">` + "\n" + `»<Struct Name="S" Opcode="1"/></Protocol>`},
	{"bad-framing", `error: Length="u8"`, `<Protocol Name="p" Opcode="u8">` + "\n" + `»<Frame Opcode="1" Length="variable"/></Protocol>`},
	{"bad-framing", "error: variable", protocol(`»<Struct Name="S" Opcode="1" Length="5"/>`)},
	{"bad-framing", "error: Subcommand Opcode Value", protocol(`»<Struct Name="S" Subcommand="1"/>`)},
	{"bad-framing", "error: Length Opcode group", protocol(`»<Struct Name="S" Length="4"/>`)},
	{"bad-framing", "error: first field", protocol(`»<Struct Name="S" Opcode="1" Subcommand="1"/>`)},
	{"bad-framing", "error: 256", protocol(`»<Struct Name="S" Opcode="1" Subcommand="256">`, u8, `</Struct>`)},
	{"bad-framing", "error: 2 Subcommand", protocol(`<Struct Name="S" Opcode="1" Subcommand="1">`, "»"+field("a", `Type="u8" Value="2"`), `</Struct>`)},
	{"bad-framing", "error: OpensUnless", protocol(`»<Struct Name="S" Opcode="1" OpensUnless="2"/>`)},
	{"bad-huffman", "error: flush", protocol("»" + huffmanWith(""))},
	{"bad-huffman", "error: prefix-free", protocol("»" + huffmanWith(`<Code Symbol="flush" Bits="0"/>`))},
	{"bad-huffman", "error: already", protocol(huffmanWith(`»<Code Symbol="7" Bits="1"/>`))},
	{"protocol-conflict", `error: "p" Overlay`, protocol() + `»<Protocol Name="q"/>`},
	{"protocol-conflict", "error: ByteOrder", protocol() + `»<Protocol Name="p" ByteOrder="big"/>`},
	{"dangling-include", `error: "Part"?`, structOf("Part") + body(`»<Data Include="Prat"/>`)},
	{"limit", "error: 65535", faulty(`Type="u8" Size="99999999999999999999999"`)},
	{"limit", "error: 65535", faulty(`Type="array" ArraySize="65536"`)},
	{"limit", "error: 1048576", "»" + body(field("a", `Type="u64" Size="65535"`), field("b", `Type="u64" Size="65535"`), field("c", `Type="u64" Size="3"`))},
	{"limit", "error: nested arrays", "»" + body(strings.Repeat(`<Data ElementName="a" Type="array" ArraySize="1">`, 17)+strings.Repeat("</Data>", 17))},
	{"limit", "error: words", faulty(`Type="u8" If="` + strings.Repeat("not ", 300) + `a"`)},
	{"bad-number", `error: "n + 1" Codec`, counted(`Type="text" Length="num*2"`)},
	{"bad-number", "error: ArraySize Length", counted(`Type="u8" Size="num"`)},
	{"bad-number", "error: ArraySize Length", counted(`Type="u8" Size="num*2"`)},
	{"bad-number", "error: fixed ArraySize", counted(`Type="array" Prefix="u8" MaxArraySize="num"`)},
	{"bad-number", "error: Switch", counted(`Type="u8" Bits="num"`)},
	{"bad-number", "error: Marker", faulty(`Type="u8" Marker="x"`)},
	{"bad-number", `error: "1, 5-9"`, protocol(`»<Struct Name="S" Opcode="5-1"/>`)},
	{"bad-number", "error: 4096", `<Protocol Name="p" Opcode="u16">` + "\n" + `»<Struct Name="S" Opcode="0-4096"/></Protocol>`},
	{"bad-number", "error: that field", protocol(`»<Struct Name="S" Opcode="1" Subcommand="x">`, u8, `</Struct>`)},
	{"bad-value", `error: "u16"`, faulty(`Type="text" Prefix="int16"`)},
	{"bad-value", "error: Length", counted(`Type="text" Prefix="num"`)},
	{"bad-value", `error: If="num"`, counted(`Type="u8" Presence="num"`)},
	{"bad-value", `error: "one"?`, enum() + faulty(`Type="u8" Enum="E" Default="onee"`)},
	{"unknown-type", `error: Substruct="P"`, structOf("P") + faulty(`Type="P"`)},
	{"unknown-type", `error: Enum="E"`, enum() + faulty(`Type="E"`)},
	{"missing-attribute", "error: Announces Value", body(`»<Data Type="u8" Marker="1"/>`)},
	{"missing-attribute", "error: Is", body(count, choice("num", `»<Case/>`, case2), u8)},
	{"bad-field", "error: announce", body(`»<Data Type="text" Announces="x"/>`, u8)},
	{"bad-field", "error: ElementName", body(array("a", `Prefix="u8"`, u8, `»<Data Type="u8"/>`))},
	{"bad-field", "error: always", body(array("a", `Prefix="u8"`, `»<Data Type="u8" Presence="bool"/>`))},
	{"bad-field", `error: Announces="a"`, body("»" + array("a", `Until="last"`, u8))},
	{"bad-field", `error: Type="bytes"`, counted(`Type="pad" Length="num"`)},
	{"bad-condition", `error: "n > 1"`, counted(`Type="u8" If="num - 1 > 0"`)},
	{"bad-condition", "error: quotes Codec", counted(`Type="u8" If="num == one"`)},
	{"bad-condition", "error: range", body(count, choice("num", `»<Case Is="1-5"/>`))},
	{"bad-condition", "error: mask", body(count, "»"+choice("num > 1", case1))},
	{"bad-condition", "error: If=", body("»" + choice("client", case1))},
	{"bad-switch", "error: no Case", body(count, "»"+choice("num"), u8)},
	{"bad-switch", "error: last", body(count, choice("num", "»<Default/>", case1))},
	{"bad-switch", "error: twice", body(count, choice("num", case1, `»<Case Is="0x01"/>`))},
	{"bad-switch", "error: numbers names", body(count, choice("num", case1, `»<Case Is="two"/>`))},
	{"bad-enum", "error: same name", enum(`»<Value Name="one" Is="2"/>`)},
	{"bad-enum", `error: "one"`, enum(`»<Value Name="uno" Is="1"/>`)},
	{"bad-enum", "error: number", enum(`»<Value Name="2" Is="2"/>`)},
	{"bad-enum", "error: Mask", `<Flags Name="F">` + "\n" + `»<Value Name="a" Is="4" Mask="3"/></Flags>`},
	{"bad-framing", "error: Opcode", "»" + header()},
	{"bad-framing", "error: one Opcode", header(opcode, "»"+opcode)},
	{"bad-framing", "error: 32 bits", header(`»<Opcode Type="u64"/>`)},
	{"bad-framing", "error: whole bytes", header(opcode, "»"+field("a", `Type="text"`))},
	{"bad-framing", "error: States", protocol(`»<Struct Name="S" Opcode="1" State="play"/>`)},
	{"bad-framing", "error: integer", protocol(`<Struct Name="S" Opcode="1">`, u8, "»"+field("a", `Type="text" Subcommand="1"`), `</Struct>`)},
	{"bad-framing", "error: before", protocol(`<Struct Name="S" Opcode="1">`, field("a", `Type="varint"`), "»"+field("b", `Type="u8" Subcommand="1"`), `</Struct>`)},
	{"limit", "error: 32", "»" + header(opcode, strings.Repeat(`<Data Type="u8" Value="1"/>`, 32))},

	{"dangling-size-variable", `warning: "n + 1" Codec`, counted(`Type="array" ArraySize="num*2"`)},
	{"dangling-size-variable", `warning: Prefix="u8"`, counted(`Type="array" ArraySize="u8"`)},
	{"dangling-size-variable", `warning: ArraySize="num-1"`, body(count, "»"+array("a", `ArraySizeVariable="num-1"`, u8))},
	{"dangling-size-variable", `warning: ArraySize="4"`, body("»" + array("a", `ArraySizeVariable="4"`, u8))},
	{"dangling-size-variable", "warning: Codec", body(count, "»"+array("a", `ArraySizeVariable="num*2"`, u8))},
	{"missing-size-variable", `warning: ArraySize="num" Until="end"`, counted(`Type="array" Length="num"`)},
	{"missing-size-variable", `warning: ArraySize="num"`, counted(`Type="array" Size="num"`)},
	{"ignored-attribute", "warning: Length u24", faulty(`Type="u32" Length="3"`)},
	{"ignored-attribute", "warning: Subcommand Opcode", faulty(`Type="u8" Subcommand="3"`)},
	{"ignored-attribute", "warning: Length Header", `»<Protocol Name="p" Length="u8"><Header>` + opcode + `</Header></Protocol>`},
	{"unknown-attribute", `warning: "Enum"?`, faulty(`Type="u8" Flags="F"`)},
	{"dangling-length", `warning: "num"?`, counted(`Type="text" Length="nmu - 1"`)},
	{"dangling-length", `warning: Prefix="u8"`, faulty(`Type="text" Length="u8"`)},
	{"dangling-length", "warning: before", body("»"+field("a", `Type="text" Length="num"`), count)},
	{"dangling-announcement", `warning: "num"?`, body(`»<Data Type="bool" Announces="nmu"/>`, count)},
	{"dangling-announcement", "warning: group", body(`»<Data Type="bool" Announces="num, x"/>`, count, u8)},
	{"dangling-enum", `warning: "E"?`, enum() + faulty(`Type="u8" Enum="e"`)},
	{"missing-codec", `warning: "nbt" WithBytesCodec`, faulty(`Type="bytes" Codec="nbt"`)},
	{"subcommand-field", `warning: "x" Subcommand="3"`, protocol(withSubcommand(u8, "»"+field("sub", `Type="u8"`)))},
	{"subcommand-field", `warning: "x" Subcommand="3"`, protocol(withSubcommand(u8, "»"+field("command", `Type="u8"`)))},
	{"subcommand-field", `warning: "x" Subcommand="3"`, protocol(withSubcommand(u8, count, "»"+field("a", `Type="u8" Default="3"`)))},
	{"subcommand-field", `warning: "num" count`, protocol("»" + withSubcommand(count, array("a", `ArraySize="num"`, u8)))},
	{"mixed-bit-order", "warning: align", body(field("a", `Type="u8" Bits="3" BitOrder="low"`), "»"+field("b", `Type="u8" Bits="5"`))},
	{"dangling-condition", `warning: "n > 1"`, counted(`Type="u8" If="num-1 > 0"`)},
	{"dangling-condition", "warning: If=", counted(`Type="u8" IfSet="num > 1"`)},
	{"dangling-condition", "warning: If=", counted(`Type="u8" IfVariableEquals="num=1"`)},
	{"dangling-condition", `warning: "num"?`, body(count, "»"+choice("nmu", case1, case2))},
	{"depends-on-absent", "warning: first", body("»"+choice("num", case1, case2), count)},
	{"condition-type", "warning: 300", body(count, choice("num", case1, `»<Case Is="300"/>`))},
	{"condition-type", "warning: 4", body(count, choice("num has 3", case1, `»<Case Is="4"/>`, "<Default/>"))},
	{"condition-type", `warning: "one"?`, enum() + body(field("k", `Type="u8" Enum="E"`), choice("k", `»<Case Is="onee"/>`))},
	{"condition-type", "warning: 0x3 0x1", `<Flags Name="F"><Value Name="east" Is="1" Mask="3"/></Flags>` + body(field("k", `Type="u8" Enum="F"`), "»"+field("a", `Type="u8" If="k == 'east'"`))},
	{"duplicate-version", "warning: Enum", enum() + "»" + enum()},
	{"duplicate-field-name", `warning: "opcode"`, protocol(`<Struct Name="S" Opcode="1, 2">`, "»"+field("opcode", `Type="u8"`), `</Struct>`)},
	{"duplicate-field-name", `warning: "x"`, body(count, choice("num", case1, case2), "»"+u8)},
	{"duplicate-field-name", `warning: "x"`, body(count, choice("num", case1, `<Case Is="2">`+u8, "»"+u8+"</Case>"))},
	{"unreachable-field", "warning: Switch", body(count, choice("num", `<Case Is="1">`+field("a", `Type="bytes"`)+`</Case>`), "»"+u8)},

	{"stray-text", `warning: \x1b`, body("»\x1b[31m")},
	{"unknown-element", `warning: "Data"?`, body(`»<Dta ElementName="a"><Data/></Dta>`)},
	{"unknown-element", "warning: Packets", "»<Packets>" + body(u8) + "</Packets>"},
	{"ignored-element", "warning: Data EQ2Emulator", "<EQ2Emulator>" + body() + "»" + u8 + "</EQ2Emulator>"},
	{"ignored-element", `warning: "a"`, body(`<Data ElementName="a" Type="u8">`, "»"+u8, "</Data>")},
	{"ignored-element", "warning: second", protocol(huffmanWith(flush), "»<Huffman/>")},
	{"unknown-attribute", `warning: "IfSet"?`, faulty(`Type="u8" IfSte="a"`)},
	{"unknown-attribute", `warning: "OpcodeName"?`, `»<Struct Name="S" ClientVersion="1" OpcodeNmae="x"/>`},
	{"duplicate-attribute", `warning: Type "u8"`, faulty(`Type="u8" TYPE="u16"`)},
	{"ignored-attribute", "warning: ArraySize array", faulty(`Type="u8" ArraySize="4"`)},
	{"ignored-attribute", "warning: Counts Prefix", faulty(`Type="text" Length="4" Counts="units"`)},
	{"ignored-attribute", "warning: Size", faulty(`Type="item" Size="2"`)},
	{"ignored-attribute", "warning: DefaultByteValue", faulty(`Type="int8" DefaultByteValue="2"`)},
	{"ignored-attribute", "warning: ByteOrder Bits", faulty(`Type="u32" Bits="24" ByteOrder="little"`)},
	{"ignored-type-suffix", "warning: EQ2_Color_Float", faulty(`Type="EQ2_Color_Float"`)},
	{"ignored-type-suffix", "warning: [4]", faulty(`Type="int32[4]"`)},
	{"wider-type2", "warning: float sint16", faulty(`Type="sint16" OversizedValue="127" OversizedByte="127" Type2="float"`)},
	{"oversized-ignored", "warning: int8", faulty(`Type="int8" Size="255" OversizedByte="255"`)},
	{"oversized-ignored", "warning: threshold", faulty(`Type="int16" OversizedByte="255"`)},
	{"oversized-ambiguous", "warning: -1", faulty(`Type="sint16" OversizedValue="127"`)},
	{"oversized-ambiguous", "warning: 7", faulty(`Type="int16" OversizedValue="127" OversizedByte="7"`)},
	{"not-utf-8", "warning: 0xE9 Windows-1252", body(u8, "»<!-- caf\xe9 -->", "<!-- \xe8 -->")},
	{"not-utf-8", "warning: 0xE9 garbles", body("<!-- é -->", "»<!-- caf\xe9 -->")},
	{"version-wraps", "warning: 65537", `»<Struct Name="S" ClientVersion="65537"/>`},
	{"version-wraps", "warning: 20080102", faulty(`Type="u8" If="client >= 20080102"`)},
	{"duplicate-version", "warning: line 1", body() + "»" + body()},
	{"duplicate-version", "warning: 0x01", protocol(`<Frame Opcode="1" Length="2"/>`, `»<Frame Opcode="1" Length="3"/>`)},
	{"dangling-substruct", `warning: "Part"?`, structOf("Part") + faulty(`Substruct="part"`)},
	{"dangling-substruct", "warning: above", `<Struct Name="P" ClientVersion="2"/>` + faulty(`Substruct="P"`)},
	{"substruct-loaded-later", "warning: test.xml:4", `<Struct Name="P" ClientVersion="0"/>` + faulty(`Substruct="P"`) + structOf("P")},
	{"missing-size-variable", "warning: rows", faulty(`Type="array"`)},
	{"dangling-size-variable", `warning: "num"?`, body(count, "»"+array("a", `ArraySize="nmu"`, u8))},
	{"dangling-size-variable", "warning: ArraySize", body(count, array("a", classic, "»"+array("b", classic, u8)))},
	{"count-type", "warning: unsigned", body(field("num", `Type="sint8"`), "»"+array("a", classic, u8))},
	{"count-after-array", "warning: num", body("»"+array("a", `ArraySize="num"`, u8), count)},
	{"shared-size-variable", "warning: num", body(count, array("a", classic, u8), "»"+array("b", classic, u8))},
	{"third-level-array", "warning: ArraySize", body(count, array("a", classic, count, array("b", classic, count, "»"+array("c", classic, u8))))},
	{"substruct-loses-arrays", "warning: ArraySize", structOf("P", count, array("a", classic, u8)) + faulty(`Substruct="P" Size="2"`)},
	{"dangling-condition", `warning: "num"?`, body(count, "»"+field("a", `Type="u8" If="nmu > 1"`))},
	{"dangling-condition", "warning: in S 1", structOf("P", "»"+field("a", `Type="u8" IfSet="gone"`)) + body(field("p", `Substruct="P" Size="3"`))},
	{"dangling-condition", "warning: client 5", body(field("n", `Type="u8" If="client below 5"`), "»"+field("a", `Type="u8" IfSet="n"`))},
	{"dangling-condition", `warning: a\nb`, faulty(`Type="u8" IfSet="a&#10;b"`)},
	{"dangling-condition", `warning: "nobody"`, body(count, "»"+field("a", `Type="u8" IfVariableSet="num,nobody"`))},
	{"condition-type", "warning: num", body(count, "»"+field("a", `Type="u8" IfEquals="num=many"`))},
	{"equals-on-non-int16", "warning: IfEquals", body(count, "»"+field("a", `Type="u8" IfVariableEquals="num"`))},
	{"condition-lost", "warning: IfNotSet", structOf("P", u8, "»"+field("a", `Type="u8" IfVariableNotSet="x"`)) + body(field("p", `Substruct="P"`))},
	{"depends-on-absent", "warning: repeat", body(count, field("a", `Type="u8" If="num"`), "»"+field("b", `Type="u8" If="a"`))},
	{"flag-in-array", "warning: IfFlagSet", body(count, array("a", classic, "»"+field("b", `Type="u8" IfFlagSet="f"`)))},
	{"duplicate-field-name", "warning: line 2", body(u8, `<Data Type="group">`, "»"+u8, "</Data>")},
	{"duplicate-field-name", "warning:", body(count, field("a", `Type="u8" If="num > 1"`), "»"+field("a", `Type="u8" If="num below 3"`))},
	{"duplicate-field-name", "warning:", structOf("P", u8) + body(u8, `»<Data Include="P"/>`)},
	{"duplicate-field-name", "warning:", structOf("P", u8, "»"+u8) + body(`<Data Include="P"/>`)},
	{"unreachable-field", `warning: "a"`, body(field("a", `Type="text"`), "»"+u8)},
	{"unreachable-field", "warning: row", body("»" + array("a", `ArraySize="2"`, field("b", `Type="bytes"`)))},
	{"frame-length", "warning: 2, says 3", protocol(`<Frame Opcode="1" Length="2"/><Frame Opcode="1" Length="3" ClientVersion="7.0"/>`, `»<Struct Name="S" Opcode="1">`, u8, `</Struct>`)},
	{"frame-length", "warning: variable, says 3", protocol(`<Frame Opcode="1" Length="3"/>`, `»<Struct Name="S" Opcode="1" Length="variable"/>`)},
	{"frame-length", "warning: says variable", protocol(`<Frame Opcode="1" Length="variable"/>`, `»<Struct Name="S" Opcode="1"/>`)},
	{"duplicate-dispatch", `warning: "A" "B"`, protocol(`<Struct Name="A" Opcode="1"/>`, `»<Struct Name="B" Opcode="1" Direction="to_client"/>`)},

	{"attribute-case", "note: Size", faulty(`Type="u8" SIZE="2"`)},
	{"padded-number", "note: Size", faulty(`Type="u8" Size="2 "`)},
	{"unknown-attribute", "note: Criteria", faulty(`Type="u8" Criteria="x"`)},
	{"optional-has-no-effect", "note: remaining", faulty(`Type="u8" Optional="true"`)},
}

func TestEachFaultGivesOneDiagnostic(t *testing.T) {
	for _, fault := range faults {
		t.Run(fault.kind, func(t *testing.T) {
			before, after, marked := strings.Cut(fault.xml, "»")
			require.True(t, marked)
			found, err := diagnose(builder.NewStructBuilder(), text(before+after))
			require.Len(t, found, 1, fault.xml)
			d := found[0]
			assert.Equal(t, fault.kind, d.Kind, d)
			assert.Equal(t, 1+strings.Count(before, "\n"), d.Line, d)
			assert.True(t, says(d, fault.words), "%v lacks %s", d, fault.words)
			assert.Equal(t, d.Severity == builder.SeverityError, err != nil)
			if fault.kind == "limit" {
				assert.ErrorIs(t, err, builder.ErrLimit)
			} else {
				assert.NotErrorIs(t, err, builder.ErrLimit)
			}
		})
	}
}

func TestSoundDefinitionsRaiseNoAlarm(t *testing.T) {
	for name, xml := range map[string]string{
		"alternatives": body(count, `<Data Type="group" If="num has 1">`, u8, "</Data>", field("x", `Type="u16" If="not num has 1"`)),
		"names of the parent": structOf("P", field("a", `Type="u8" IfSet="num"`), array("b", `ArraySize="num"`, u8)) +
			body(count, field("p", `Substruct="P"`)),
		"final name":                  structOf("P", u8, field("a", `Type="u8" IfVariableSet="p_x_0"`)) + body(field("p", `Substruct="P"`)),
		"own old version":             structOf("P", u8) + `<Struct Name="P" ClientVersion="2">` + field("p", `Substruct="P"`) + `</Struct>`,
		"bounded rest":                body(`<Data Type="group" Prefix="u8">`, field("a", `Type="bytes"`), "</Data>", u8),
		"opcode moves on":             protocol(`<Struct Name="A" Opcode="1"/><Struct Name="A" Opcode="2" ClientVersion="5"/><Struct Name="B" Opcode="1" ClientVersion="5"/>`),
		"opcode comes new":            protocol(`<Frame Opcode="1" Length="variable"/><Frame Opcode="1" Length="1" ClientVersion="5"/><Struct Name="A" Opcode="1"/>`),
		"announced for later clients": body(`<Data Type="bool" Announces="a"/>`, field("a", `Type="u8" If="client >= 5"`)),
		"a byte for each bit order":   body(field("a", `Type="u16" Bits="3"`), field("b", `Type="u16" Bits="13"`), field("c", `Type="u8" Bits="1" BitOrder="low"`)),
		"a subcommand and its kind":   protocol(withSubcommand(field("command", `Type="u8"`), field("type", `Type="u8" Default="3"`))),
		"cases of one name":           body(count, choice("num", case1, case2, "<Default>"+u8+"</Default>")),
		"only a table":                protocol(huffmanWith(flush)),
	} {
		found, _ := diagnose(builder.NewStructBuilder(), text(xml))
		assert.Empty(t, found, name)
	}
}

func TestOneLoadReportsAllFaults(t *testing.T) {
	kinds := func(sources ...builder.Source) (list []string) {
		found, err := diagnose(builder.NewStructBuilder(), sources...)
		require.Error(t, err)
		for _, d := range found {
			list = append(list, fmt.Sprint(d.Line, " ", d.Kind))
		}
		return list
	}
	three := body(field("a", `Type="itn8"`), field("b", `Type="u8" IfSet="gone"`), field("c", `Type="u8" Size="x"`))
	assert.Equal(t, []string{"2 unknown-type", "3 dangling-condition", "4 bad-number"}, kinds(text(three)))
	assert.Equal(t, []string{"0 unreadable", "2 unknown-type", "4 bad-number", "6 syntax"}, kinds(text(three+"<Struct"), builder.File("missing.xml")))
}

func TestManualListsEveryKind(t *testing.T) {
	manual, err := os.ReadFile("../docs/lint.md")
	require.NoError(t, err)
	listed := map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9-]+)` \\|").FindAllSubmatch(manual, -1) {
		listed[string(row[1])] = true
	}
	// No sample gives these three alone.
	known := map[string]bool{"unreadable": true, "too-many": true, "duplicate-array-name": true}
	for _, fault := range faults {
		known[fault.kind] = true
	}
	assert.Equal(t, known, listed)
}
