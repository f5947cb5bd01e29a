package eq2

import (
	"crypto/subtle"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// XOREncode returns data XOR state, and then overwrites state with data.
// The two must have the same length; a [Delta] copes with lengths that change.
func XOREncode(data, state []byte) ([]byte, error) { return AppendXOREncode(nil, data, state) }

// AppendXOREncode appends the result of [XOREncode] to dst. With data[:0] as dst it works in place.
func AppendXOREncode(dst, data, state []byte) ([]byte, error) {
	if err := checkState(state, len(data)); err != nil {
		return dst, err
	}
	return appendEncoded(dst, data, state), nil
}

// XORDecode returns delta XOR state, and then overwrites state with that result.
// The two must have the same length.
func XORDecode(delta, state []byte) ([]byte, error) { return AppendXORDecode(nil, delta, state) }

// AppendXORDecode appends the result of [XORDecode] to dst. With delta[:0] as dst it works in place.
func AppendXORDecode(dst, delta, state []byte) ([]byte, error) {
	if err := checkState(state, len(delta)); err != nil {
		return dst, err
	}
	return appendDecoded(dst, delta, state), nil
}

func checkState(state []byte, size int) error {
	if len(state) != size {
		return fmt.Errorf("the XOR state has %d bytes, but the data has %d", len(state), size)
	}
	return nil
}

func appendEncoded(dst, data, state []byte) []byte {
	dst = append(dst, data...)
	delta := dst[len(dst)-len(data):]
	subtle.XORBytes(delta, delta, state)
	subtle.XORBytes(state, state, delta)
	return dst
}

func appendDecoded(dst, delta, state []byte) []byte {
	subtle.XORBytes(state, state, delta)
	return append(dst, state...)
}

// appendPackedDelta encodes data against state and packs the delta, in one pass.
func appendPackedDelta(dst, data, state []byte, client types.Version) []byte {
	return appendPacked(dst, data, state, Reverses(client))
}

// stateSource gives the XOR state for data of some size. Its zero value stands for no XOR.
type stateSource struct {
	delta *Delta // a state that grows to the size of the data
	fixed []byte // a state that must already have the size of the data
	isSet bool   // whether fixed is in use
}

func fixedState(state []byte) stateSource { return stateSource{fixed: state, isSet: true} }

// optionalState is fixedState, except that nil stands for no XOR.
func optionalState(state []byte) stateSource { return stateSource{fixed: state, isSet: state != nil} }

// get returns size bytes of state, or nil if there is nothing to XOR.
func (s stateSource) get(size int) ([]byte, error) {
	switch {
	case s.delta != nil:
		return s.delta.window(size), nil
	case s.isSet:
		return s.fixed, checkState(s.fixed, size)
	}
	return nil, nil
}

// appendUnpackedDelta unpacks data that was packed for client, and decodes it against the state.
func appendUnpackedDelta(dst, packed []byte, size int, client types.Version, source stateSource) ([]byte, error) {
	out, err := AppendUnpack(dst, packed, size, Reverses(client))
	if err != nil {
		return dst, err
	}
	delta := out[len(dst):]
	state, err := source.get(len(delta))
	if err != nil {
		return dst, err
	}
	if state == nil {
		return out, nil
	}
	return appendDecoded(out[:len(dst)], delta, state), nil
}
