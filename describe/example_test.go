package describe_test

import (
	"fmt"
	"log"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
)

const shopXML = `
<Struct Name="Shop" ClientVersion="1">
  <Data ElementName="count" Type="u8"/>
  <Data ElementName="wares" Type="array" ArraySize="count">
    <Data ElementName="price" Type="u16"/>
    <Data ElementName="name" Type="text" Prefix="u8" If="price"/>
  </Data>
</Struct>`

func printFields(fields []*describe.Field) {
	for _, f := range fields {
		fmt.Printf("%s: %v %q %q\n", f.Path(), f.Type, f.Details, f.Condition)
		printFields(f.Fields)
	}
}

func Example() {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessXML("shop.xml", strings.NewReader(shopXML)); err != nil {
		log.Fatal(err)
	}
	layout, err := sb.Layout("Shop", 1096)
	if err != nil {
		log.Fatal(err)
	}
	printFields(layout.Fields)
	// Output:
	// count: int8 [] ""
	// wares: array ["counted by count"] ""
	// wares[].price: int16 [] ""
	// wares[].name: text ["utf-8" "u8 prefix"] "price"
}

func Example_trace() {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessXML("shop.xml", strings.NewReader(shopXML)); err != nil {
		log.Fatal(err)
	}
	ps, err := sb.GetStruct("Shop", 1096)
	if err != nil {
		log.Fatal(err)
	}
	spans, err := ps.Trace([]byte("\x02\x05\x00\x03Axe\x09"))
	for _, s := range spans {
		if s.Field != nil && s.Field.Key != "" { // Framing and padding have no value.
			value, _ := ps.GetJSON(s.Handle, s.Rows...)
			fmt.Printf("%d: %x %s = %s\n", s.Offset, s.Bytes, s.Path, value)
		}
	}
	fmt.Println(err)
	// Output:
	// 0: 02 count = 2
	// 1: 0500 wares[0].price = 5
	// 3: 03417865 wares[0].name = "Axe"
	// Shop v1: wares[1].price at byte 7: truncated: need 2 bytes, have 1
}
