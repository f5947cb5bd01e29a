package eq2

import "git.sharkk.net/eq2go/packetstruct/types"

// Delta keeps the XOR state for one kind of packet, such as a spell book, and one client.
// The sender has one and the receiver another, and every packet must pass through both in order.
//
// Packets may change length. The state starts as zeros and grows to the longest packet so far;
// a shorter packet uses and replaces only the start of it. That keeps the two sides in step even
// when the receiver unpacks with [UnknownSize]. Once the state has grown, no method allocates.
//
// The zero value is ready for use. A nil *Delta remembers nothing, so it applies no XOR.
// A Delta is not safe for concurrent use.
type Delta struct {
	state []byte
}

// Reset forgets every earlier packet, as a client does when it connects again. It keeps the memory.
func (d *Delta) Reset() {
	if d != nil {
		d.state = d.state[:0]
	}
}

// window returns the first size bytes of the state.
func (d *Delta) window(size int) []byte {
	if d == nil {
		return make([]byte, size)
	}
	if size > len(d.state) {
		d.state = extend(d.state, size-len(d.state))
	}
	return d.state[:size]
}

// AppendEncode is [AppendXOREncode] with the state of d.
func (d *Delta) AppendEncode(dst, data []byte) []byte {
	return appendEncoded(dst, data, d.window(len(data)))
}

// AppendDecode is [AppendXORDecode] with the state of d.
func (d *Delta) AppendDecode(dst, delta []byte) []byte {
	return appendDecoded(dst, delta, d.window(len(delta)))
}

// AppendPack encodes data and appends the packed delta to dst, in reverse order for
// the clients that take it. Spawns and character sheets are sent this way.
func (d *Delta) AppendPack(dst, data []byte, client types.Version) []byte {
	return appendPackedDelta(dst, data, d.window(len(data)), client)
}

// AppendUnpack undoes [Delta.AppendPack]. The size is that of the data, or [UnknownSize].
func (d *Delta) AppendUnpack(dst, packed []byte, size int, client types.Version) ([]byte, error) {
	return appendUnpackedDelta(dst, packed, size, client, stateSource{delta: d})
}

// AppendCountPacket is [AppendCountPacketXOR] with the state of d.
func (d *Delta) AppendCountPacket(dst []byte, p Packet, tail int) ([]byte, error) {
	return appendCountPacket(dst, p, tail, stateSource{delta: d})
}

// AppendPackCount is [AppendPackCount] with the state of d.
func (d *Delta) AppendPackCount(dst, body []byte, tail int, client types.Version) ([]byte, error) {
	return appendPackCount(dst, body, tail, client, stateSource{delta: d})
}

// AppendUnpackCount is [AppendUnpackCount] with the state of d.
func (d *Delta) AppendUnpackCount(dst, packet []byte, size, tail int, client types.Version) ([]byte, error) {
	return appendUnpackCount(dst, packet, size, tail, client, stateSource{delta: d})
}
