package parser_test

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/parser"
)

type printer struct{}

func (printer) StartElement(e *parser.Element) { fmt.Println(e.Line, e.Name, e.Attrs) }
func (printer) EndElement(string)              {}
func (printer) Text(text string, line int)     { fmt.Println(line, "text", text) }

func Example() {
	const text = `<Struct Name="Hello">
  <Data ElementName='id' Size=2/>
  <Data Comment="hp & power"/>
</Struct>`
	err := parser.Parse("hello.xml", []byte(text), printer{})
	fmt.Println(err)
	// Output:
	// 1 Struct [{Name Hello}]
	// 2 Data [{ElementName id} {Size 2}]
	// 3 Data [{Comment hp & power}]
	// hello.xml:3: the value of Comment in <Data> holds a bare ampersand; write "&" as "&amp;"
}
