// Package reference finds test data that is not part of the project: the emulator's
// GPL definitions and the results recorded from them. They live in a folder named
// "shared" beside the checkout, or wherever PACKETSTRUCT_SHARED points. It also reads the
// vectors of the embedded protocols, which are part of the project.
package reference

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Find returns the path of a reference file and whether it is there.
func Find(name string) (string, bool) {
	dir := os.Getenv("PACKETSTRUCT_SHARED")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	_, err := os.Stat(path)
	return path, err == nil
}

// Path returns the path of a reference file, and skips the test when it is missing.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	path, ok := Find(name)
	if !ok {
		tb.Skipf("SKIPPED: the reference data is not beside the checkout (no %s)", path)
	}
	return path
}

var sets = map[string][]string{
	"world": {"CommonStructs.xml", "WorldStructs.xml", "SpawnStructs.xml", "ItemStructs.xml"},
	"login": {"CommonStructs.xml", "LoginStructs.xml"},
}

// Definitions returns the files of the emulator's "world" or "login" set in load
// order, and skips the test when they are missing.
func Definitions(tb testing.TB, set string) []string {
	tb.Helper()
	var paths []string
	for _, name := range sets[set] {
		paths = append(paths, Path(tb, "eq2/definitions/"+name))
	}
	return paths
}
