package dump_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
)

// payloads returns data of many lengths: random, spelling hex or the marks that
// dumps use, and with repeated rows.
func payloads(rounds int) [][]byte {
	rng := rand.New(rand.NewPCG(1, 2))
	alphabets := []string{"", "0123456789abcdefABCDEF", "0123ab   ", "12 ", "|<>*/#{}-. `:0x\x00"}
	var all [][]byte
	for i := range rounds * len(alphabets) {
		lengths := []int{1, 2, 8, 16, 17, 3 + rng.IntN(13), 32, 18 + rng.IntN(300)}
		data, alphabet := make([]byte, lengths[i%len(lengths)]), alphabets[i%len(alphabets)]
		for j := range data {
			data[j] = byte(rng.UintN(256))
			if alphabet != "" {
				data[j] = alphabet[rng.IntN(len(alphabet))]
			}
		}
		all = append(all, data)
	}
	return append(all, []byte("AB CD EF 01 23  45 67"), make([]byte, 80), make([]byte, 81),
		append(bytes.Repeat([]byte("0123456789abcdef"), 9), append(make([]byte, 70), "end"...)...))
}

// runTool gives what a command prints for each payload.
func runTool(t *testing.T, command string, all [][]byte) []string {
	t.Helper()
	words := strings.Fields(command)
	if _, err := exec.LookPath(words[0]); err != nil {
		t.Skipf("%s is not installed", words[0])
	}
	var dumps []string
	file := filepath.Join(t.TempDir(), "packet")
	for _, data := range all {
		require.NoError(t, os.WriteFile(file, data, 0o600))
		out, err := exec.CommandContext(t.Context(), words[0], append(words[1:], file)...).Output()
		if err != nil && dumps == nil {
			t.Skipf("this system's %s does not run as %q: %v", words[0], command, err)
		}
		require.NoError(t, err)
		dumps = append(dumps, string(out))
	}
	return dumps
}

func TestRealTools(t *testing.T) {
	all := payloads(8)
	for _, command := range []string{
		"xxd", "xxd -u", "xxd -g1", "xxd -c 8", "xxd -c 7 -g 3", "xxd -c 32 -g1", "xxd -p", "xxd -i", "xxd -a", "xxd -d",
		"hexdump -C", "hexdump -Cv",
		"od -Ax -tx1", "od -Ax -tx1z", "od -Ad -tx1", "od -Ao -tx1z", "od -An -tx1 -v", "od -An -tx1z -v", "od -Ax -tx1 -w32",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			for i, text := range runTool(t, command, all) {
				require.Equal(t, hex.EncodeToString(all[i]), hexOf(t, text), text)
				require.Equal(t, hex.EncodeToString(all[i]), hexOf(t, trimLines(text)), text)
			}
		})
	}
}

var trimLines = replace(`(?m) +$`, "")

func TestRealToolsThatAreRefused(t *testing.T) {
	all := [][]byte{unhex(hello), unhex(long), {1, 2, 3}, []byte("0123456789abcdef")}
	for command, kind := range map[string]error{
		"hexdump": dump.ErrSwapped, "hexdump -x": dump.ErrSwapped, "xxd -e": dump.ErrSwapped,
		"od": dump.ErrSwapped, "od -x": dump.ErrSwapped, "od -Ax -x": dump.ErrSwapped, "od -An": dump.ErrSwapped, "od -An -x": dump.ErrSwapped,
		"od -b": dump.ErrSyntax, "od -c": dump.ErrSyntax, "od -tu1": dump.ErrSyntax, "xxd -b": dump.ErrMismatch, "xxd -s 1": dump.ErrMissingRows,
	} {
		t.Run(command, func(t *testing.T) {
			for _, text := range runTool(t, command, all) {
				_, errs := readAll(strings.NewReader(text))
				require.Len(t, errs, 1, text)
				require.ErrorIs(t, errs[0], kind, text)
			}
		})
	}
}

// table lays out data in rows of 16 bytes.
func table(data []byte, middle string, format func(offset int, cells, text string) string) string {
	var out strings.Builder
	for at := 0; at < len(data); at += 16 {
		cells, text := "", ""
		for i, b := range data[at:min(at+16, len(data))] {
			if i == 8 {
				cells += middle
			}
			cells += fmt.Sprintf("%02X ", b)
			if b < ' ' || b > '~' {
				b = '.'
			}
			text += string(rune(b))
		}
		out.WriteString(format(at, fmt.Sprintf("%-*s", 48+len(middle), cells), text) + "\n")
	}
	return out.String()
}

func collectorRows(data []byte, offsets bool) string {
	return table(data, "", func(at int, cells, text string) string {
		switch {
		case !offsets:
			return cells + text
		case len(text) < 16:
			return fmt.Sprintf("%04X\t%s%s", at, cells, text)
		}
		return fmt.Sprintf("%04X:\t%s%s", at, cells, text)
	})
}

func logLayouts(data []byte) map[string]string {
	return map[string]string{
		"collector": collectorRows(data, true),
		"console":   table(data, "- ", printf("%4d: %s| %s")),
		"dumpraw":   table(data, "- ", printf("%05d: %s | %s")),
		"runuo":     table(data, " ", printf("%04X   %s %s")),
		"classicuo": table(data, " ", printf("%08X  %s %s")),
		"wireshark": table(data, "", printf("%04x   %s  %s")),
		"hexdump":   hex.Dump(data),
	}
}

func TestLogLayouts(t *testing.T) {
	for _, data := range append(payloads(16), bytes.Repeat([]byte("abc"), 4000)) {
		layouts := logLayouts(data)
		layouts["no offsets"] = collectorRows(data, false)
		for _, text := range layouts {
			for _, change := range []string{"CRLF", "IRC", "line comments", "tabs to spaces"} {
				require.Equal(t, hex.EncodeToString(data), hexOf(t, changes[change](trimLines(text))), "%s:\n%s", change, text)
			}
		}
	}
}

func TestEveryLostRowIsNoticed(t *testing.T) {
	for name, text := range logLayouts(bytes.Repeat([]byte("abc"), 100)) {
		rows := strings.SplitAfter(strings.TrimSpace(text), "\n")
		for i := range len(rows) - 1 {
			_, errs := readAll(strings.NewReader(strings.Join(rows[:i], "") + strings.Join(rows[i+1:], "")))
			require.ErrorIs(t, errors.Join(errs...), dump.ErrMissingRows, "%s without row %d", name, i)
		}
	}
}

func TestEveryDamagedDigitIsNoticed(t *testing.T) {
	for _, size := range []int{17, 20, 32} {
		data := bytes.Repeat([]byte{0xEE}, size)
		layouts := logLayouts(data)
		layouts["no offsets"], layouts["plain"] = collectorRows(data, false), fmt.Sprintf("% x\n% x\n", data[:16], data[16:])
		for _, text := range layouts {
			for i := range len(text) {
				if text[i]|0x20 != 'e' {
					continue
				}
				for _, damage := range []string{"z", ""} {
					damaged := text[:i] + damage + text[i+1:]
					_, errs := readAll(strings.NewReader(damaged))
					require.Error(t, errors.Join(errs...), damaged)
				}
			}
		}
	}
}
