package lineproto

import (
	"path/filepath"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

// Suite is the cases of one file that use one set of definitions.
type Suite struct {
	Name        string
	Cases       string
	Defs        string
	Definitions []string // in load order
}

// Features returns the suite that comes with the checkout at root.
func Features(root string) Suite {
	dir := filepath.Join(root, "test-harness", "features")
	return Suite{"features", filepath.Join(dir, "features.jsonl"), "features", []string{filepath.Join(dir, "Features.xml")}}
}

var sets = map[string][]string{
	"world": {"Common", "World", "Spawn", "Item"},
	"login": {"Common", "Login"},
}

// Recorded returns the suites on the emulator's own definitions, given the folder
// that holds its "definitions" and "vectors".
func Recorded(dir string) []Suite {
	suite := func(name, file, defs string) Suite {
		s := Suite{Name: name, Cases: filepath.Join(dir, "vectors", file), Defs: defs}
		for _, set := range sets[defs] {
			s.Definitions = append(s.Definitions, filepath.Join(dir, "definitions", set+"Structs.xml"))
		}
		return s
	}
	return []Suite{
		suite("corpus-common", "corpus-common.jsonl.gz", "world"),
		suite("corpus-world", "corpus-world.jsonl.gz", "world"),
		suite("corpus-spawn", "corpus-spawn.jsonl.gz", "world"),
		suite("corpus-item", "corpus-item.jsonl.gz", "world"),
		suite("corpus-login", "corpus-login.jsonl.gz", "login"),
		suite("workloads-world", "workloads.jsonl", "world"),
		suite("workloads-login", "workloads.jsonl", "login"),
	}
}

// Each calls visit with every case of the suite.
func (s Suite) Each(visit func(*Case) error) error {
	return EachCase(s.Cases, func(c *Case) error {
		if c.Defs != s.Defs {
			return nil
		}
		return visit(c)
	})
}

// Load returns a builder with the definitions of the files, in order.
func Load(files []string) (*builder.StructBuilder, error) {
	sb := builder.NewStructBuilder()
	for _, file := range files {
		if err := sb.ProcessXMLFile(file); err != nil {
			return nil, err
		}
	}
	return sb, nil
}
