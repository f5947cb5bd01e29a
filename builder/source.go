package builder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/define/loader"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/metadata"
)

// Source is a place that definitions come from. Nothing is read until it is loaded.
// Every source except a [Reader] can be loaded more than once. The zero value holds no files.
type Source struct{ files func() []loader.File }

// File is an XML file or a folder.
//
// A folder stands for the .xml files directly in it, except hidden ones. A file that
// defines a substruct or the protocol is loaded before the files that use or overlay it.
// Apart from that, the files are loaded in the order of their names.
func File(path string) Source {
	return Source{func() []loader.File { return expand(disk{}, path, filepath.Join) }}
}

// FS is the named files and folders of fsys, in order. With no names it is the root
// folder. Folders are read as by [File]. A nil fsys fails the load.
func FS(fsys fs.FS, names ...string) Source {
	names = slices.Clone(names)
	if len(names) == 0 {
		names = []string{"."}
	}
	if fsys == nil {
		return Source{func() []loader.File { return unreadable(names[0], errors.New("the file system is nil")) }}
	}
	return Source{func() (files []loader.File) {
		for _, name := range names {
			files = append(files, expand(fsys, name, path.Join)...)
		}
		return files
	}}
}

// Reader is the XML in r, which diagnostics call name. It does not close r.
// A nil r fails the load.
func Reader(name string, r io.Reader) Source {
	return Source{func() []loader.File {
		if r == nil {
			return unreadable(name, errors.New("the reader is nil"))
		}
		return []loader.File{{Name: name, Open: func() (io.ReadCloser, error) { return borrowed{r}, nil }}}
	}}
}

// borrowed is a reader that the caller closes. Unlike [io.NopCloser] it reports
// its size, so that the parser can allocate its buffer once.
type borrowed struct{ io.Reader }

func (borrowed) Close() error { return nil }

func (b borrowed) Len() int {
	if sized, ok := b.Reader.(interface{ Len() int }); ok {
		return sized.Len()
	}
	return 0
}

// Protocol is one of the protocols of package metadata: "uo-full", "moongate-full", "uo",
// "moongate" or "mmosg". It brings the codecs that it needs.
func Protocol(name string) Source {
	if names := metadata.Files(name); names != nil {
		return FS(metadata.FS, names...)
	}
	known := metadata.Protocols()
	err := fmt.Errorf("unknown protocol: want one of %s%s", strings.Join(known, ", "), suggest.Hint(name, slices.Values(known)))
	return Source{func() []loader.File { return unreadable(name, err) }}
}

// disk is the operating system's file system. Unlike [os.DirFS] it accepts absolute paths and "..".
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func expand(fsys fs.FS, name string, join func(...string) string) []loader.File {
	if !isFolder(fsys, name) {
		return []loader.File{fileOf(fsys, name)}
	}
	entries, err := fs.ReadDir(fsys, name)
	if err != nil {
		return unreadable(name, err)
	}
	var files []loader.File
	for _, entry := range entries {
		base := entry.Name()
		if full := join(name, base); strings.EqualFold(path.Ext(base), ".xml") && base[0] != '.' && !isFolder(fsys, full) {
			files = append(files, fileOf(fsys, full))
		}
	}
	if len(files) == 0 {
		return unreadable(name, errors.New("the folder has no .xml file"))
	}
	return loader.Order(files)
}

func isFolder(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

func fileOf(fsys fs.FS, name string) loader.File {
	file := loader.File{Name: name, Open: func() (io.ReadCloser, error) { return fsys.Open(name) }}
	if fsys == metadata.FS {
		file.Codecs = metadata.Codecs()
	}
	return file
}

// unreadable stands for a source that could not be listed, so that its error is
// reported in its place among the others.
func unreadable(name string, err error) []loader.File {
	return []loader.File{{Name: name, Open: func() (io.ReadCloser, error) { return nil, err }}}
}
