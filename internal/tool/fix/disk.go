package fix

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/parser"
)

var errIrregular = errors.New("only a regular file can be mended")

// snapshot is a file system that reads each file from disk once. It then serves whatever
// the content function returns for that file.
type snapshot struct {
	byName  map[string]*file
	order   []*file
	content func(*file) []byte
}

func newSnapshot() *snapshot { return &snapshot{byName: map[string]*file{}} }

func (*snapshot) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (*snapshot) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

func (s *snapshot) Open(name string) (fs.File, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > parser.MaxFileSize:
		return os.Open(name) // The loader reports what is wrong with it.
	}
	f := s.byName[name]
	if f == nil {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		f = &file{name: name, original: data, current: data}
		s.byName[name] = f
		s.order = append(s.order, f)
	}
	return openFile{bytes.NewReader(s.content(f)), info}, nil
}

type openFile struct {
	io.Reader
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (openFile) Close() error                 { return nil }

// save writes the files that have been mended.
func (s *snapshot) save() ([]Change, error) {
	var changes []Change
	for _, f := range s.order {
		if f.mends == 0 {
			continue
		}
		switch now, err := os.ReadFile(f.name); {
		case err != nil:
			return changes, err
		case bytes.Equal(now, f.current): // It was also named by another path.
			continue
		case !bytes.Equal(now, f.original):
			return changes, fmt.Errorf("%s changed while it was being mended, and is left as it is", f.name)
		}
		if err := textfile.Replace(f.name, f.current); err != nil {
			return changes, err
		}
		changes = append(changes, Change{f.name, f.mends})
	}
	return changes, nil
}
