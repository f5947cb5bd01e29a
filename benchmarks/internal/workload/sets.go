package workload

import (
	"bytes"
	_ "embed"
	"fmt"
	"text/template"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Recordings is the reference file that holds the five workloads timed in the C++.
const Recordings = "eq2/vectors/workloads.jsonl"

const eq2Client = 60114

// UOClient is the version of the Ultima Online client.
var UOClient = types.Dotted(7, 0, 15, 1)

// HaveReal reports whether the emulator's definitions and recordings are there.
func HaveReal() bool {
	_, ok := reference.Find(Recordings)
	return ok
}

// WorldFiles returns the paths of the emulator's world set, in load order.
func WorldFiles() []string { return definitions("Common", "World", "Spawn", "Item") }

func definitions(names ...string) (paths []string) {
	for _, name := range names {
		path, _ := reference.Find("eq2/definitions/" + name + "Structs.xml") // loading reports a missing file
		paths = append(paths, path)
	}
	return paths
}

// LoadFiles returns a builder that has loaded the files.
func LoadFiles(paths []string) (*builder.StructBuilder, error) {
	var sources []builder.Source
	for _, path := range paths {
		sources = append(sources, builder.File(path))
	}
	return Load(sources...)
}

// Load returns a builder that has loaded the sources.
func Load(sources ...builder.Source) (*builder.StructBuilder, error) {
	sb := builder.NewStructBuilder()
	return sb, sb.Load(sources...)
}

// Real returns the workloads on the emulator's definitions, and Ultima Online's.
func Real() ([]*Workload, error) {
	path, _ := reference.Find(Recordings)
	recordings, err := readRecordings(path)
	if err != nil {
		return nil, err
	}
	sets := map[string]*builder.StructBuilder{}
	for name, files := range map[string][]string{"world": WorldFiles(), "login": definitions("Common", "Login")} {
		sets[name], err = LoadFiles(files)
		if err != nil {
			return nil, err
		}
	}
	var all []*Workload
	for _, name := range []string{Chat, Login, Position, Item, Merchant, Sheet} {
		w := &Workload{Name: name, Real: true}
		if name == Item {
			w.Builder, w.Struct, w.Client = sets["world"], "WS_ItemWeapon", eq2Client
			err = w.fill(2, 2)
		} else {
			encode := recordings[name+"/encode"]
			w.Builder, w.Struct, w.Client = sets[encode.Defs], encode.Struct, encode.Version
			err = w.replay(encode, recordings[name+"/decode"])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, w)
	}
	w, err := NewContainer(100)
	return append(all, w), err
}

//go:embed shapes.xml.tmpl
var shapes string

// OwnXML returns the definitions of our own shapes.
func OwnXML() ([]byte, error) {
	t, err := template.New("shapes").Parse(shapes)
	if err != nil {
		return nil, err
	}
	var xml bytes.Buffer
	err = t.Execute(&xml, nil)
	return xml.Bytes(), err
}

// Own returns workloads of the same kinds and sizes as [Real], on shapes of our own.
func Own() ([]*Workload, error) {
	xml, err := OwnXML()
	if err != nil {
		return nil, err
	}
	sb, err := Load(builder.Reader("shapes.xml", bytes.NewReader(xml)))
	if err != nil {
		return nil, err
	}
	var all []*Workload
	for _, s := range []struct {
		name, definition string
		rows, innerRows  int
	}{
		{Chat, "Say", 0, 0}, {Login, "SignIn", 0, 0}, {Position, "Motion", 0, 0},
		{Item, "Relic", 4, 3}, {Merchant, "Stall", 100, 0}, {Sheet, "Hero", 0, 0},
	} {
		w := &Workload{Name: s.name, Builder: sb, Struct: s.definition, Client: eq2Client}
		if err := w.fill(s.rows, s.innerRows); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		all = append(all, w)
	}
	w, err := NewContainer(100)
	return append(all, w), err
}

// NewContainer returns the workload of Ultima Online's 0x3C with that many rows.
func NewContainer(rows int) (*Workload, error) {
	sb, err := Load(builder.Protocol("uo"))
	if err != nil {
		return nil, err
	}
	w := &Workload{Name: Container, Builder: sb, Struct: "ContainerContents", Client: UOClient}
	return w, w.fill(rows, 0)
}
