package command

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
)

// expandWildcards does what Windows shells leave to the program. It expands the values of -d, and
// returns the arguments, expanded too if they are files.
func expandWildcards(cmd *cobra.Command, args []string) []string {
	if flag := cmd.Flags().Lookup("definitions"); flag != nil {
		files := flag.Value.(interface {
			GetSlice() []string
			Replace([]string) error
		})
		_ = files.Replace(expand(files.GetSlice())) // A list of strings takes any value.
	}
	if takesNames := cmd.Name() == "list" || cmd.Name() == "describe"; takesNames {
		return args
	}
	return expand(args)
}

// expand replaces each path that has * or ? with its matches. A path that exists or matches nothing stays.
func expand(paths []string) (all []string) {
	for _, path := range paths {
		var found []string
		if strings.ContainsAny(path, "*?") && !exists(path) {
			found = matches(path, runtime.GOOS == "windows")
		}
		if len(found) == 0 {
			found = []string{path}
		}
		all = append(all, found...)
	}
	return all
}

// matches lists the paths that fit a pattern, by name. As in a shell, a wildcard does not match
// the dot of a hidden file. As on Windows, brackets are ordinary characters.
func matches(pattern string, anyCase bool) (found []string) {
	folder, name := filepath.Split(pattern)
	expr := "^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(name)) + "$"
	if anyCase {
		expr = "(?i)" + expr
	}
	fits, err := regexp.Compile(expr)
	if err != nil { // The name is not UTF-8.
		return nil
	}
	for _, parent := range expand([]string{filepath.Clean(folder)}) {
		entries, _ := os.ReadDir(parent) // What cannot be listed matches nothing.
		for _, entry := range entries {
			if fits.MatchString(entry.Name()) && (entry.Name()[0] != '.' || name[0] == '.') {
				found = append(found, filepath.Join(parent, entry.Name()))
			}
		}
	}
	return found
}
