package repotest

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"maps"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

const module = "git.sharkk.net/eq2go/packetstruct/"

// folder holds the Go files of one package, for every platform.
type folder struct {
	code  map[string]*ast.File
	tests []*ast.File
}

// folders parses the packages of the root module, by their path in it.
func folders(t *testing.T) map[string]*folder {
	t.Helper()
	all := map[string]*folder{}
	for _, name := range Files(t, ".go") {
		if strings.HasPrefix(name, "benchmarks/") || strings.Contains("/"+name, "/testdata/") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, Read(t, name), parser.ParseComments|parser.SkipObjectResolution)
		require.NoError(t, err)
		dir := path.Dir(name)
		if all[dir] == nil {
			all[dir] = &folder{code: map[string]*ast.File{}}
		}
		if strings.HasSuffix(name, "_test.go") {
			all[dir].tests = append(all[dir].tests, file)
		} else {
			all[dir].code[name] = file
		}
	}
	return all
}

func (f *folder) isPublic(dir string) bool {
	for _, file := range f.code {
		return file.Name.Name != "main" && !strings.Contains("/"+dir+"/", "/internal/")
	}
	return false
}

func imports(file *ast.File) []string {
	var paths []string
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

// table returns, row by row, the names in the first column under a heading of the architecture page.
func table(t *testing.T, heading string) [][]string {
	t.Helper()
	_, section, _ := strings.Cut(Read(t, "docs/architecture.md"), "\n## "+heading)
	section, _, _ = strings.Cut(section, "\n## ")
	var rows [][]string
	for line := range strings.Lines(section) {
		if strings.HasPrefix(line, "| `") {
			var names []string
			for _, m := range codeSpan.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
				names = append(names, m[1])
			}
			rows = append(rows, names)
		}
	}
	require.NotEmpty(t, rows, heading)
	return rows
}

func TestImportsPointUp(t *testing.T) {
	rows := table(t, "Packages")
	// A package that the table does not name has the row of the nearest folder around it.
	rowOf := func(dir string) int {
		for ; dir != "."; dir = path.Dir(dir) {
			if row := slices.IndexFunc(rows, func(names []string) bool { return slices.Contains(names, dir) }); row >= 0 {
				return row
			}
		}
		return -1
	}
	for _, name := range slices.Concat(rows...) {
		assert.DirExists(t, path.Join(reference.Root(), name))
	}
	for dir, f := range folders(t) {
		if !assert.NotEqual(t, -1, rowOf(dir), "docs/architecture.md does not place %s", dir) {
			continue
		}
		for name, file := range f.code {
			for _, imported := range imports(file) {
				if target, ours := strings.CutPrefix(imported, module); ours {
					assert.LessOrEqual(t, rowOf(target), rowOf(dir), "%s imports %s, which is below it", name, target)
				}
			}
		}
	}
}

// declarationLink matches a link from a Go name, or from a type and its method, to a Go file.
var declarationLink = regexp.MustCompile("\\[`(\\w+)(?:\\.(\\w+))?`\\]\\(\\.\\./([^)]+\\.go)\\)")

func TestArchitectureLinksNamesToTheirFiles(t *testing.T) {
	links := declarationLink.FindAllStringSubmatch(Read(t, "docs/architecture.md"), -1)
	require.NotEmpty(t, links)
	for _, link := range links {
		name, method, file := link[1], link[2], link[3]
		declaration := `(?m)^(func|type) ` + name + `\b`
		switch method {
		case "":
		case "go": // The text of the link is the file's name.
			continue
		default:
			declaration = `(?m)^func \(\w+ \*?` + name + `\) ` + method + `\(`
		}
		assert.True(t, regexp.MustCompile(declaration).MatchString(Read(t, file)), "the file does not declare the name: %s", link[0])
	}
}

func TestToolsUseThePublicAPI(t *testing.T) {
	within := func(dir string, roots ...string) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(dir+"/", root+"/") })
	}
	helpers := []string{"internal/tool", "internal/testkit", "internal/filter", "internal/huffman", "internal/jsontree", "internal/suggest", "internal/textfile"}
	// The exceptions do work that the public API does not offer.
	exceptions := map[string][]string{
		"command":                 {"internal/survey"},                            // It counts warnings without linting all of a large set.
		"internal/tool/workbench": {"internal/survey"},                            // It tries every struct without keeping it compiled.
		"internal/tool/gen":       {"internal/gobind", "internal/codegen"},        // It quotes a key as a struct tag needs it, and adds the code.
		"internal/tool/search":    {"internal/define/schema", "internal/number"},  // Its tests are in the language of If.
		"internal/tool/fix":       {"internal/define/schema", "internal/private"}, // It compares definitions as they were written.
	}
	for dir, f := range folders(t) {
		if !within(dir, "cmd", "command", "internal/tool", "test-harness/compare", "mmosg") {
			continue
		}
		for _, file := range append(slices.Collect(maps.Values(f.code)), f.tests...) {
			for _, imported := range imports(file) {
				if target, ours := strings.CutPrefix(imported, module); ours && within(target, "internal") {
					assert.True(t, within(target, helpers...) || slices.Contains(exceptions[dir], target), "%s imports %s", dir, target)
				}
			}
		}
	}
}

func TestLibraryLinksLittle(t *testing.T) {
	for dir, f := range folders(t) {
		if !f.isPublic(dir) || dir == "command" { // The command is a program's whole main, and no part of a server.
			continue
		}
		allowed := []string{strings.TrimSuffix(module, "/"), "golang.org/x/text"}
		if dir == "export" {
			allowed = append(allowed, "github.com/beevik/etree")
		}
		cmd := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./"+dir)
		cmd.Dir = reference.Root()
		out, err := cmd.Output()
		require.NoError(t, err, dir)
		assert.Subset(t, allowed, slices.Compact(strings.Fields(string(out))), "what %s links", dir)
	}
}

func TestUnsafeStaysInTheNamedFiles(t *testing.T) {
	var users []string
	for _, f := range folders(t) {
		for name, file := range f.code {
			if slices.Contains(imports(file), "unsafe") {
				users = append(users, name)
			}
		}
	}
	assert.ElementsMatch(t, slices.Concat(table(t, "Unsafe")...), users, "docs/architecture.md names each file that imports unsafe")
}

func TestEveryPackageHasAComment(t *testing.T) {
	for dir, f := range folders(t) {
		comments := 0
		for _, file := range f.code {
			if file.Doc.Text() != "" {
				comments++
			}
		}
		assert.Equal(t, min(len(f.code), 1), comments, "package comments in %s", dir)
	}
}

func TestEveryPublicPackageHasAnExample(t *testing.T) {
	for dir, f := range folders(t) {
		if f.isPublic(dir) {
			runs := slices.ContainsFunc(doc.Examples(f.tests...), func(e *doc.Example) bool { return e.Output != "" })
			assert.True(t, runs, "%s has no Example with an output", dir)
		}
	}
}
