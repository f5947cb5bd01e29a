// Package metadata embeds the definitions that come with the module: TestStructs.xml,
// and the protocols of Ultima Online, Moongate and MMOSG.
//
// Of those, "uo-full" is all that is known of Ultima Online, and "uo" the 73 layouts that come first
// in it. "moongate-full" and "moongate" are those two with the frame lengths of the Moongate server.
//
// Load a protocol with builder.Protocol, and any other file with builder.FS.
package metadata

import (
	"embed"
	"slices"
)

// FS holds the XML files.
//
//go:embed *.xml uo/*.xml uo-full/*.xml
var FS embed.FS

// TestStructs is the name in [FS] of the structs that the examples use.
const TestStructs = "TestStructs.xml"

// Protocols lists the names that [Files] knows.
func Protocols() []string { return []string{"uo", "moongate", "mmosg", "uo-full", "moongate-full"} }

// Files returns the names in [FS] of a protocol's files, in load order, or nil if
// there is no such protocol.
func Files(protocol string) []string {
	switch protocol {
	case "uo":
		return inFolder("uo", "framing", "huffman", "values", "login", "world", "items", "interface", "general")
	case "moongate":
		return append(Files("uo"), "moongate.xml")
	case "uo-full":
		return slices.Concat(Files("uo"),
			inFolder("uo-full", "account", "assistant", "mobiles", "combat", "items", "trade", "messages", "windows", "houses", "commands"))
	case "moongate-full":
		return append(Files("uo-full"), "moongate.xml", "moongate-full.xml")
	case "mmosg":
		return []string{"mmosg.xml"}
	}
	return nil
}

func inFolder(folder string, topics ...string) (names []string) {
	for _, topic := range topics {
		names = append(names, folder+"/"+topic+".xml")
	}
	return names
}
