// Package metadata embeds the definitions that come with the module: TestStructs.xml,
// and the protocols of Ultima Online, Moongate and MMOSG.
//
// Load a protocol with builder.Protocol, and any other file with builder.FS.
package metadata

import (
	"embed"
	"slices"
)

// FS holds the XML files.
//
//go:embed *.xml uo/*.xml
var FS embed.FS

// TestStructs is the name in [FS] of the structs that the examples use.
const TestStructs = "TestStructs.xml"

// Protocols lists the names that [Files] knows.
func Protocols() []string { return []string{"uo", "moongate", "mmosg"} }

// Files returns the names in [FS] of a protocol's files, in load order, or nil if
// there is no such protocol.
func Files(protocol string) []string {
	switch protocol {
	case "uo":
		return []string{"uo/framing.xml", "uo/huffman.xml", "uo/login.xml", "uo/world.xml", "uo/items.xml", "uo/interface.xml", "uo/general.xml"}
	case "moongate":
		return slices.Concat(Files("uo"), []string{"moongate.xml"})
	case "mmosg":
		return []string{"mmosg.xml"}
	}
	return nil
}
