package eq2

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Packet is a filled-in struct, such as a *packet.PacketStruct. A nil Packet gives an error.
type Packet interface {
	// AppendTo appends the body to dst.
	AppendTo(dst []byte) ([]byte, error)
	// Name returns the name of the struct, for errors.
	Name() string
	// GetOpcodeName returns the OpcodeName of the definition.
	GetOpcodeName() string
	// GetOpcodeType returns the OpcodeType of the definition, which names the inner opcode.
	GetOpcodeType() string
	// ClientVersion returns the version that was asked for, which may be above that of the definition.
	ClientVersion() types.Version
}

// checkPacket refuses a nil packet, also one that is a nil *packet.PacketStruct.
func checkPacket(p Packet) error {
	if ps, isStruct := p.(*packet.PacketStruct); p == nil || isStruct && ps == nil {
		return errors.New("the packet is nil")
	}
	return nil
}

// packetError puts the name of p's struct in front of err.
func packetError(p Packet, err error) error {
	return fmt.Errorf("%s: %w", textfile.Escape(p.Name()), err)
}

// Serialize returns the body of p, in a command envelope if the struct has one.
// Otherwise innerOpcode is not used. [OpcodeTable.Serialize] looks the number up.
func Serialize(p Packet, innerOpcode uint16) ([]byte, error) {
	return AppendPacket(nil, p, innerOpcode)
}

// AppendPacket appends the result of [Serialize] to dst.
func AppendPacket(dst []byte, p Packet, innerOpcode uint16) ([]byte, error) {
	if err := checkPacket(p); err != nil {
		return dst, err
	}
	out, err := p.AppendTo(dst)
	if err != nil {
		return dst, err
	}
	if opcodeType := p.GetOpcodeType(); HasEnvelope(p.GetOpcodeName(), opcodeType) {
		out = insertEnvelope(out, len(dst), opcodeType, innerOpcode, p.ClientVersion())
	}
	return out, nil
}

// SerializeCountPacket returns the body of p as a count packet: see [PackCount].
// A struct that has an envelope cannot be a count packet.
func SerializeCountPacket(p Packet, tail int) ([]byte, error) { return AppendCountPacket(nil, p, tail) }

// AppendCountPacket appends the result of [SerializeCountPacket] to dst.
func AppendCountPacket(dst []byte, p Packet, tail int) ([]byte, error) {
	return appendCountPacket(dst, p, tail, stateSource{})
}

// SerializeCountPacketXOR is like [SerializeCountPacket], but first encodes the rows against
// state as [XOREncode] does. [Delta.AppendCountPacket] copes with rows that change length.
func SerializeCountPacketXOR(p Packet, tail int, state []byte) ([]byte, error) {
	return AppendCountPacketXOR(nil, p, tail, state)
}

// AppendCountPacketXOR appends the result of [SerializeCountPacketXOR] to dst.
func AppendCountPacketXOR(dst []byte, p Packet, tail int, state []byte) ([]byte, error) {
	return appendCountPacket(dst, p, tail, fixedState(state))
}

// appendCountPacket appends the body, packs it into the space after it, and moves the result down.
// The slice keeps that extra capacity, so a caller that reuses it causes no further allocation.
func appendCountPacket(dst []byte, p Packet, tail int, source stateSource) ([]byte, error) {
	if err := checkPacket(p); err != nil {
		return dst, err
	}
	if HasEnvelope(p.GetOpcodeName(), p.GetOpcodeType()) {
		return dst, packetError(p, errors.New("a struct with a command envelope cannot be a count packet"))
	}
	out, err := p.AppendTo(dst)
	if err != nil {
		return dst, err
	}
	bodyEnd := len(out)
	out, err = appendPackCount(out, out[len(dst):], tail, p.ClientVersion(), source)
	if err != nil {
		return dst, packetError(p, err)
	}
	return append(out[:len(dst)], out[bodyEnd:]...), nil
}
