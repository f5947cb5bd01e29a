// Package fix mends the slips in definition files that cannot change a byte: the letter
// case of attributes, and spaces around numbers.
//
// The loader says what to mend, through its notes. The mends are spliced into the text,
// so all else stays as it was. Nothing is written until the mended files have loaded to
// the same definitions.
package fix

import (
	"errors"
	"fmt"
	"os"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
)

// ErrFaulty means that the files do not load as they are.
var ErrFaulty = errors.New("no file was mended, because the definitions have errors")

// Loader loads a source as the caller would load the files, after whatever they need.
type Loader func(builder.Source) (*builder.StructBuilder, error)

// Change is a file that has been rewritten.
type Change struct {
	File string
	// Mends counts the names and values that were changed.
	Mends int
}

// Files mends files and folders, which load together in order. If they do not load, it
// changes none, and the error matches [ErrFaulty] and that of load. After an error
// in writing, the changes are those made before it.
func Files(paths []string, load Loader) ([]Change, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: %w", path, errIrregular)
		}
	}
	files := newSnapshot()
	loadAs := func(content func(*file) []byte) (*definitions, error) {
		files.content = content
		sb, err := load(builder.FS(files, paths...))
		if err != nil {
			return nil, err
		}
		set := private.Of(sb).Current()
		return &definitions{set.Structs, set.Protocol, set.Diagnostics}, nil
	}

	before, err := loadAs(func(f *file) []byte { return f.original })
	if err != nil {
		return nil, fmt.Errorf("%w:\n%w", ErrFaulty, err)
	}
	// The loader limits the number of its notes, so a file with many slips takes several rounds.
	for mended := true; mended; {
		probed, err := loadAs((*file).probe)
		if err != nil {
			return nil, fmt.Errorf("look for slips: %w", err)
		}
		mended = false
		for _, f := range files.order {
			n, err := f.mend(probed.diagnostics)
			if err != nil {
				return nil, fmt.Errorf("%s: %w; no file was changed", f.name, err)
			}
			mended = mended || n > 0
		}
	}
	after, err := loadAs(func(f *file) []byte { return f.current })
	if err != nil || !sameDefinitions(before, after) {
		return nil, errors.Join(errors.New("the mended files would not load to the same definitions; no file was changed"), err)
	}
	return files.save()
}

// definitions is what a load gave, as it was written.
type definitions struct {
	structs     []*schema.Struct
	protocol    *schema.Protocol
	diagnostics []schema.Diagnostic
}

// sameDefinitions compares two loads, apart from their line numbers. Those can differ,
// because the spaces around a number can include a line break. It clears them.
func sameDefinitions(a, b *definitions) bool {
	cleared := map[*schema.Struct]bool{}
	for _, set := range []*definitions{a, b} {
		for _, s := range set.structs {
			clearLines(s, cleared)
		}
		if set.protocol == nil {
			continue
		}
		for _, rows := range set.protocol.Lengths {
			for i := range rows {
				rows[i].Line = 0
			}
		}
	}
	return reflect.DeepEqual(a.structs, b.structs) && reflect.DeepEqual(a.protocol, b.protocol)
}

func clearLines(s *schema.Struct, cleared map[*schema.Struct]bool) {
	if s == nil || cleared[s] {
		return
	}
	var walk func([]schema.Field)
	walk = func(fields []schema.Field) {
		for i := range fields {
			fields[i].Line = 0
			walk(fields[i].Fields)
			clearLines(fields[i].Struct, cleared)
		}
	}
	s.Line, cleared[s] = 0, true
	walk(s.Fields)
}
