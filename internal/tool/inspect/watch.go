package inspect

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/parser"
)

// watchedSet is a set of definitions that follows its files.
type watchedSet struct {
	Definitions
	sb *builder.StructBuilder

	// revision stands for the content of the files when they were last loaded.
	revision string
	// texts and warnings belong to the definitions in force. A failed load does not change them.
	texts    texts
	warnings []builder.Diagnostic
	faults   []diagnostic
	// firstSeen holds, for the message of each warning, the number of the load that brought it.
	firstSeen map[string]int
	loads     int
}

// texts holds the content of definition files by name.
type texts map[string][]byte

// refresh loads the files again if they have changed. It compares their content,
// because two saves can have the same size and time.
func (w *watchedSet) refresh() {
	now := readAll(w.Watch)
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(now)) {
		fmt.Fprintf(sum, "%q %d\n", name, len(now[name]))
		sum.Write(now[name])
	}
	revision := fmt.Sprintf("%x %s", sum.Sum(nil)[:8], w.Name)
	if revision == w.revision {
		return
	}
	w.revision, w.faults = revision, nil

	var failure *builder.LoadError
	if errors.As(w.sb.Reload(w.Sources...), &failure) {
		w.faults = withExcerpts(only(builder.SeverityError, failure.Diagnostics), now)
		return
	}
	w.texts, w.warnings = now, only(builder.SeverityWarning, w.sb.Diagnostics())
	w.loads++
	seen := map[string]int{}
	for _, d := range w.warnings {
		seen[d.Message] = cmp.Or(w.firstSeen[d.Message], w.loads)
	}
	w.firstSeen = seen
}

func only(severity builder.Severity, list []builder.Diagnostic) []builder.Diagnostic {
	return slices.DeleteFunc(slices.Clone(list), func(d builder.Diagnostic) bool { return d.Severity != severity })
}

// readAll reads files, and the XML files of folders. It skips a file that cannot be read,
// which the loader will report. It also skips a pipe, which can be read only once.
func readAll(paths []string) texts {
	all := texts{}
	read := func(path string) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > parser.MaxFileSize {
			return
		}
		if data, err := os.ReadFile(path); err == nil {
			all[path] = data
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			read(path)
			continue
		}
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if strings.EqualFold(filepath.Ext(entry.Name()), ".xml") {
				read(filepath.Join(path, entry.Name()))
			}
		}
	}
	return all
}

// lines returns the lines of a file on disk or of a built-in one.
func (t texts) lines(name string) []string {
	data, onDisk := t[name]
	if !onDisk {
		data, _ = fs.ReadFile(metadata.FS, name)
	}
	if len(data) == 0 {
		return nil
	}
	return strings.Split(textfile.Plain(data), "\n")
}
