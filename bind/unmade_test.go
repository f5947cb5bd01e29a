package bind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/bind"
)

func TestCodecsThatWereNeverMadeGiveErrors(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	for name, call := range map[string]func() error{
		"Append":                func() error { return failure(new(bind.Codec[row]).Append(nil, new(row))) },
		"Decode":                func() error { return failure(new(bind.Codec[row]).Decode([]byte{1}, new(row))) },
		"DecodeZeroCopy":        func() error { return failure(new(bind.Codec[row]).DecodeZeroCopy([]byte{1}, new(row))) },
		"Packet":                func() error { return failure(new(bind.Codec[row]).Packet(new(row)).AppendTo(nil)) },
		"a zero Packet":         func() error { return failure(bind.Packet[row]{}.AppendTo(nil)) },
		"For":                   func() error { return failure(new(bind.Codecs[row]).For(1)) },
		"Check":                 new(bind.Codecs[row]).Check,
		"New with no builder":   func() error { return failure(bind.New[row](nil, "S", 1)) },
		"For with no builder":   func() error { return failure(bind.NewCodecs[row](nil, "S").For(1)) },
		"Check with no builder": func() error { return bind.NewCodecs[row](nil, "S").Check() },
	} {
		assert.NotPanics(t, func() { assert.Error(t, call(), name) }, name)
	}
}

func TestAZeroCodecDescribesNothing(t *testing.T) {
	var c bind.Codec[row]
	assert.NotPanics(t, func() {
		assert.Zero(t, c.Version())
		assert.Empty(t, c.Skipped())
		c.Stale()
		for _, p := range []bind.Packet[row]{c.Packet(new(row)), {}} {
			assert.Empty(t, p.Name()+p.GetOpcodeName()+p.GetOpcodeType())
			assert.Zero(t, p.ClientVersion())
		}
	})
}
