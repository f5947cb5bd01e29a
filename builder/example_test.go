package builder_test

import (
	"fmt"
	"log"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessXMLFile("../metadata/TestStructs.xml"); err != nil {
		log.Fatal(err)
	}
	ps, err := sb.GetStruct("LS_LoginReply", 1096)
	if err != nil {
		log.Fatal(err)
	}
	if err := ps.SetDataByName("server_name", "Test"); err != nil {
		log.Fatal(err)
	}
	data, err := ps.Serialize()
	fmt.Printf("%x %v\n", data, err)
	// Output: 0000000004005465737400 <nil>
}

func ExampleStructBuilder_Diagnostics() {
	const xml = `<Struct Name="Purse" ClientVersion="1">
	  <Data ElementName="coins" Type="int32" Sise="4"/>
	</Struct>`
	sb := builder.NewStructBuilder()
	if err := sb.ProcessXML("purse.xml", strings.NewReader(xml)); err != nil {
		log.Fatal(err)
	}
	for _, d := range sb.Diagnostics() {
		fmt.Println(d)
	}
	// Output: purse.xml:2: warning: unknown attribute "Sise" of <Data> is ignored; did you mean "Size"? [unknown-attribute]
}

func ExampleStructBuilder_Reload() {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol("uo")); err != nil {
		log.Fatal(err)
	}
	edited := `<Struct Name="Wave" Opcode="0xFE"><Data ElementName="serial" Type="u23"/></Struct>`
	err := sb.Reload(builder.Protocol("uo"), builder.Reader("mine.xml", strings.NewReader(edited)))
	fmt.Println(err)
	fmt.Println(len(sb.Definitions()), "definitions are still in force")
	// Output:
	// mine.xml:1: error: field "serial": unknown Type "u23"; did you mean "u32"? [unknown-type]
	// 73 definitions are still in force
}
