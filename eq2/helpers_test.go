package eq2_test

import (
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	command = "OP_ClientCmdMsg"
	examine = "OP_EqExamineInfoCmd"
)

// fake is a packet whose body is given.
type fake struct {
	opcodeName, opcodeType string
	client                 types.Version
	body                   []byte
	err                    error
}

func (f *fake) AppendTo(dst []byte) ([]byte, error) { return append(dst, f.body...), f.err }
func (f *fake) Name() string                        { return "WS_Fake" }
func (f *fake) GetOpcodeName() string               { return f.opcodeName }
func (f *fake) GetOpcodeType() string               { return f.opcodeType }
func (f *fake) ClientVersion() types.Version        { return f.client }

func unhex(tb testing.TB, text string) []byte {
	tb.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	require.NoError(tb, err)
	return data
}

// sparse returns bytes of which about one in every is not zero.
func sparse(random *rand.Rand, size, every int) []byte {
	data := make([]byte, size)
	for i := range data {
		if random.IntN(every) == 0 {
			data[i] = byte(1 + random.IntN(255))
		}
	}
	return data
}

func readTable(tb testing.TB, text string) *eq2.OpcodeTable {
	tb.Helper()
	table, err := eq2.ReadOpcodeTable("opcodes.sql", strings.NewReader(text))
	require.NoError(tb, err)
	return table
}
