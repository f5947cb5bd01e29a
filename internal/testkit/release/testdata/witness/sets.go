package main

import (
	"io/fs"
	"os"
	"path"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

var uoFiles = []string{"uo/framing.xml", "uo/huffman.xml", "uo/login.xml", "uo/world.xml", "uo/items.xml", "uo/interface.xml", "uo/general.xml"}

// protocols holds the files of each protocol of the release, in its folder metadata.
var protocols = map[string][]string{
	"uo":       uoFiles,
	"moongate": append(uoFiles, "moongate.xml"),
	"mmosg":    {"mmosg.xml"},
}

// embedded starts the name of a set that the library brings, and that is not read from the release's files.
const embedded = "embedded "

// setNames lists the sets of definitions: each protocol in both forms, and every other XML file alone.
func setNames() []string {
	var names []string
	for name := range protocols {
		names = append(names, name, embedded+name)
	}
	check(fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		ofProtocol := strings.HasPrefix(name, "metadata/") && name != "metadata/TestStructs.xml"
		if path.Ext(name) == ".xml" && !ofProtocol {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// family returns the name under which the release keeps a set's generated types and test vectors.
func family(set string) string {
	name := strings.TrimSuffix(path.Base(strings.TrimPrefix(set, embedded)), ".xml")
	if name == "moongate" {
		return "uo"
	}
	return name
}

var loaded = map[string]*builder.StructBuilder{}

func load(set string) (*builder.StructBuilder, error) {
	if sb := loaded[set]; sb != nil {
		return sb, nil
	}
	source := builder.File(set)
	if name, ok := strings.CutPrefix(set, embedded); ok {
		source = builder.Protocol(name)
	} else if files := protocols[set]; files != nil {
		source = builder.FS(os.DirFS("metadata"), files...)
	}
	sb := builder.NewStructBuilder()
	if err := sb.Load(source); err != nil {
		return nil, err
	}
	loaded[set] = sb
	return sb, nil
}
