package outbox_test

import (
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/outbox"
)

func TestAClientThatDoesNotReadIsDropped(t *testing.T) {
	for size, count := range map[int]int{1: outbox.Size + 2, outbox.Bytes / 4: 6} {
		server, _ := net.Pipe()
		o := outbox.New(func(message []byte) error {
			_, err := server.Write(message)
			return err
		}, func() { server.Close() })
		var err error
		for i := 0; err == nil && i < count; i++ {
			_, err = o.Write(make([]byte, size))
		}
		require.ErrorIs(t, err, outbox.ErrFull)
		o.Close() // It returns only because the connection was closed.
	}
}
