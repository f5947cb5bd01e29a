package gen_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/scratch"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/gen"
)

// checker binds every type at every version. It goes by reflection, because an
// instance of the generic codec for each would take most of the time to compile.
const checker = `package main

import (
	"fmt"
	"log"
	"os"
	"reflect"

	"MODULE/builder"
	"MODULE/internal/gobind"
	"MODULE/internal/private"
)

func main() {
	sb := builder.NewStructBuilder()
	for _, file := range os.Args[1:] {
		if err := sb.Load(builder.File(file)); err != nil {
			log.Fatal(err)
		}
	}
	bound := 0
	for _, v := range all {
		variants := private.Of(sb).Current().Family(v.StructName()).Variants
		for i := range variants {
			if _, _, err := gobind.New(reflect.TypeOf(v).Elem(), &variants[i], gobind.Options{}); err != nil {
				log.Fatal(err)
			}
			bound++
		}
	}
	fmt.Print(bound)
}

var all = []interface{ StructName() string }{
`

func TestOutputCompilesPassesVetAndBindsAtEveryVersion(t *testing.T) {
	for _, name := range []string{"odd", "constructs", "features", "login", "world"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var files []string
			switch name {
			case "odd", "constructs":
				files = []string{filepath.Join(reference.Root(), "internal/tool/gen/testdata", name+".xml")}
			case "features":
				files = []string{filepath.Join(reference.Root(), "test-harness/features/Features.xml")}
			default:
				files = reference.Definitions(t, name)
			}
			source, err := gen.Generate(loadFiles(t, files), gen.Options{Package: "main"})
			require.NoError(t, err)
			checkCompiled(t, source, files)
		})
	}
}

func loadFiles(t *testing.T, files []string) *builder.StructBuilder {
	t.Helper()
	var sources []builder.Source
	for _, file := range files {
		sources = append(sources, builder.File(file))
	}
	return load(t, sources...)
}

// checkCompiled builds source as package main, and binds its types to the definitions in files.
func checkCompiled(t *testing.T, source []byte, files []string) {
	t.Helper()
	main := strings.ReplaceAll(checker, "MODULE", scratch.Project)
	for _, name := range scratch.TypeNames(source) {
		main += fmt.Sprintf("\tnew(%s),\n", name)
	}
	module := scratch.NewModule(t)
	module.Write("packets.go", string(source))
	module.Write("main.go", main+"}\n")
	sb, variants := loadFiles(t, files), 0
	for _, name := range sb.StructNames() {
		variants += len(sb.Variants(name))
	}
	module.Go(nil, "vet", ".")
	assert.Equal(t, fmt.Sprint(variants), module.Go(nil, append([]string{"run", "."}, files...)...))
}
