package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peergen"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
)

func moduleDir() string { return filepath.Join(reference.Root(), "benchmarks") }

// writeOverlay generates the peers of the emulator's definitions under dir, and returns
// the file that adds them to a build through the go command's -overlay flag.
func writeOverlay(dir string) (string, error) {
	all, err := workload.Real()
	if err != nil {
		return "", err
	}
	all = slices.DeleteFunc(all, func(w *workload.Workload) bool { return !w.Real })
	// Each checkout has a folder of its own, so that two can be compared side by side.
	checkout := sha256.Sum256([]byte(moduleDir()))
	dir = filepath.Join(dir, "packetstruct-benchmarks", fmt.Sprintf("%x", checkout[:6]))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	replace := map[string]string{}
	for ending, write := range peergen.Files {
		source, err := write(all)
		if err != nil {
			return "", err
		}
		generated := filepath.Join(dir, "real"+ending)
		if err := os.WriteFile(generated, source, 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(moduleDir(), "internal", "peers", "real"+ending)] = generated
	}
	mapping, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(dir, "overlay.json")
	return overlay, os.WriteFile(overlay, mapping, 0o600)
}

// goWithOverlay returns the go command that runs or tests this package with an overlay.
func goWithOverlay(verb, overlay string, args ...string) (*exec.Cmd, error) {
	// Without the marker, a build that missed the overlay would start another, without end.
	const marker = "PACKETSTRUCT_OVERLAY"
	if os.Getenv(marker) != "" {
		return nil, errors.New("the overlay did not add the peers to the build")
	}
	cmd := exec.Command("go", append([]string{verb, "-overlay", overlay, "."}, args...)...)
	cmd.Dir, cmd.Env = moduleDir(), append(os.Environ(), marker+"=1")
	return cmd, nil
}
