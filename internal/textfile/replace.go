package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace gives a file new content in one step, so that no reader sees half of it.
// It follows links, keeps the file's mode, and creates a file that is missing.
func Replace(name string, data []byte) error {
	err := replace(name, data)
	if inner := new(fs.PathError); errors.As(err, &inner) {
		err = inner.Err // its path may be that of the temporary file
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, mode) // A device or a pipe must not be replaced.
	} else if err == nil {
		mode = info.Mode()
	}
	// A hidden name keeps the half-written file out of a folder of definitions.
	temp, err := os.CreateTemp(filepath.Dir(path), ".packetstruct-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}
