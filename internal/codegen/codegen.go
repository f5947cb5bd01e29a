// Package codegen writes the steps of a bound type as straight-line Go. It is the second back end,
// beside the interpreter, and like that knows no construct.
//
// The code does only what succeeds, and gives up wherever the interpreter would report a fault.
// Package gencode describes how it is run.
package codegen

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/bind/gencode"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// File collects the code of the types of one package.
type File struct {
	text strings.Builder
}

// Method is the name of the method by which a type lists its code.
const Method = "GeneratedCode"

// Add adds the code of a type, which has a name in the package, for the layouts that some clients use.
// The type's fields must be of Go's own types, colours, equipment and structs of those.
func (f *File) Add(name string, t reflect.Type, sb *builder.StructBuilder, structName string, clients []types.Version) error {
	if _, taken := t.FieldByName(Method); taken {
		return nil
	}
	functions := functions{typeName: name, names: map[string]string{}}
	var entries []string
	for _, client := range clients {
		variant, err := private.Of(sb).Current().Find(structName, client)
		if err != nil {
			return err
		}
		codec, _, err := gobind.New(t, variant, gobind.Options{Plans: true})
		if err != nil {
			return err
		}
		entry := fmt.Sprintf("{Fingerprint: 0x%016X%s%s},\n", codec.Plan.Fingerprint(),
			functions.add("Append", write(codec.Plan, false, name)), functions.add("Decode", write(codec.Plan, true, name)))
		if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	fmt.Fprintf(&f.text, "// %s lists the code that package bind may run for the type.\n", Method)
	fmt.Fprintf(&f.text, "func (*%s) %s() []gencode.Code[%[1]s] {\nreturn []gencode.Code[%[1]s]{\n%[3]s}\n}\n\n%[4]s", name, Method, strings.Join(entries, ""), &functions.text)
	return nil
}

// functions holds those of one type. Layouts whose code is the same share it.
type functions struct {
	typeName string
	names    map[string]string // by their source
	text     strings.Builder
}

// add returns the field of an entry that names a function, or "" if there is no source.
func (fs *functions) add(field, source string) string {
	if source == "" {
		return ""
	}
	if fs.names[source] == "" {
		// The number stands in front, where it cannot run into a digit of the type's name.
		fs.names[source] = fmt.Sprintf("gen%d%s%s", len(fs.names)+1, field, fs.typeName)
		fmt.Fprintf(&fs.text, "func %s%s\n", fs.names[source], source)
	}
	return ", " + field + ": " + fs.names[source]
}

// Imports returns the paths of the packages that the code uses, those of the standard library first.
func (f *File) Imports() (paths []string) {
	for _, importPath := range []string{"bytes", "cmp", "encoding/binary", "math", "math/bits", "slices", reflect.TypeFor[gencode.Env]().PkgPath()} {
		if uses(f.text.String(), path.Base(importPath)+".") {
			paths = append(paths, importPath)
		}
	}
	return paths
}

// Declarations returns the code, which is not yet formatted.
func (f *File) Declarations() string { return f.text.String() }

// uses reports whether source has a word. Text from a definition never looks like one, because [quote] escapes it.
func uses(source, word string) bool {
	isLetter := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; ; {
		i := strings.Index(source[from:], word)
		if i < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(source[:from+i])
		from += i + len(word)
		after, _ := utf8.DecodeRuneInString(source[from:])
		if !isLetter(before) && before != '.' && (strings.HasSuffix(word, ".") || !isLetter(after)) {
			return true
		}
	}
}

// quote returns a string literal in which every byte is escaped.
func quote(s string) string {
	var text strings.Builder
	for i := range len(s) {
		fmt.Fprintf(&text, `\x%02x`, s[i])
	}
	return `"` + text.String() + `"`
}
