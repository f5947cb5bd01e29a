// Package packet sets, reads, encodes and decodes the fields of one packet.
//
// A [PacketStruct] comes from a builder, which holds the XML definitions, or is
// built in code from [DataStruct] values. Its fields are reached by name, as in the
// emulator's C++, or through a [Handle] or a typed [Field] that is resolved once. Package bind offers
// the same for Go structs.
//
// # Names
//
// Wherever a method takes the name of a field, that is the emulator's flattened name
// (item_id_3, header_info_icon_0_0) or a path (items[3].item_id, header.info.icon).
// A path can leave indexes open, as in items[].item_id, to be given as arguments.
//
// A name has three outcomes. A field of this version is set or read. A field that
// only other versions of the struct have is skipped: nothing happens, a getter gives
// zero, and [PacketStruct.Skipped] lists it. Any other name is an error.
//
// # Errors
//
// The first error of a setter stays on the instance and comes back from
// [PacketStruct.Serialize], so that a run of setters needs one check.
package packet

import (
	"errors"
	"io"
	"maps"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/interp"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// PacketStruct holds the values of one packet. It must not be used by two goroutines
// at once; see [PacketStruct.Clone]. The zero value is a packet with no fields.
//
//nolint:revive // The emulator's name for it.
type PacketStruct struct{ instance }

type instance = private.Link[value.Instance, value.Shell, *value.Shell]

func (p *PacketStruct) shell() *value.Shell { return private.OwnShell(&p.instance) }

func (p *PacketStruct) in() *value.Instance { return private.OwnShell(&p.instance).Open() }

// Mode says how forgiving an instance is.
type Mode uint8

// The modes.
const (
	// Standard skips names that only other versions have, and refuses all other mistakes.
	Standard Mode = iota
	// Strict also refuses names that only other versions have.
	Strict
	// Lenient hides mistakes as the C++ does: it ignores unknown names, bad indexes
	// and values of the wrong kind, wraps numbers, cuts text to fit chars, and lets
	// a packet end early. It is for porting, not for untrusted input.
	Lenient
)

// SetMode overrides, for this instance, the mode of the builder that it came from.
func (p *PacketStruct) SetMode(mode Mode) { p.in().SetMode(value.Mode(mode)) }

// Name returns the name of the struct.
func (p *PacketStruct) Name() string { return p.in().Definition().Name }

// GetVersion returns the version of the definition that was chosen.
func (p *PacketStruct) GetVersion() types.Version { return p.in().Definition().Version }

// ClientVersion returns the version that was asked for.
func (p *PacketStruct) ClientVersion() types.Version { return p.in().Client() }

// GetOpcodeName returns the definition's OpcodeName.
func (p *PacketStruct) GetOpcodeName() string { return p.in().Definition().OpcodeName }

// GetOpcodeType returns the definition's OpcodeType.
func (p *PacketStruct) GetOpcodeType() string { return p.in().Definition().OpcodeType }

// Clone returns a copy that shares nothing that can change.
func (p *PacketStruct) Clone() *PacketStruct { return value.Clone[PacketStruct](p.in()) }

// Reset makes the instance equal to a fresh one, but keeps its memory and its mode.
func (p *PacketStruct) Reset() { p.in().Reset() }

// Release hands the memory of a packet back to the builder, whose GetStruct uses it again. The
// bytes, strings and errors that were got from the packet stay valid.
//
// Afterwards p has no fields, and setting, getting, loading or encoding it gives [ErrReleased]. It never reaches the
// packet that has its memory next. Release does nothing if p is nil or released already, or
// if it did not come from GetStruct, as a clone or the packet of a frame.Reader.
func (p *PacketStruct) Release() {
	if p != nil {
		p.shell().Release()
	}
}

// ResetData is the C++'s weaker reset. It zeroes every value, defaults included, and
// keeps flags, exclusions, Type2 switches and the marks that IfVariableSet tests.
func (p *PacketStruct) ResetData() { p.in().ZeroValues() }

// Err returns the first setter error since the last Reset or ClearErr.
func (p *PacketStruct) Err() error { return errOf(p.in()) }

func errOf(in *value.Instance) error {
	if in.IsReleased() {
		return ErrReleased
	}
	return in.Peek().Err
}

// ClearErr forgets the setter error, so that the packet can be serialized.
func (p *PacketStruct) ClearErr() {
	if p.Err() != nil {
		p.in().Extras().Err = nil
	}
}

// Skipped returns, sorted, the names used since the last Reset that only other
// versions of the struct have.
func (p *PacketStruct) Skipped() []string { return slices.Sorted(maps.Keys(p.in().Peek().Skipped)) }

// AddFlag turns on a flag, for conditions such as IfFlagSet to test.
func (p *PacketStruct) AddFlag(name string) { p.in().Extras().SetFlag(name, true) }

// RemoveFlag turns a flag off.
func (p *PacketStruct) RemoveFlag(name string) { p.in().Extras().SetFlag(name, false) }

// HasFlag reports whether a flag is on.
func (p *PacketStruct) HasFlag(name string) bool { return p.in().Peek().Flags[name] }

// SetFloatColors says whether each colour is three floats on the wire, as EverQuest II
// clients above version 561 send them when a character is created. It governs both
// reading and writing, until it is changed or the instance is Reset.
func (p *PacketStruct) SetFloatColors(on bool) { p.in().Extras().FloatColors = on }

// Serialize returns all that the definition determines: the body of an EverQuest II
// packet, to which package eq2 adds the envelope, or the whole frame of a struct
// with an Opcode.
func (p *PacketStruct) Serialize() ([]byte, error) { return p.AppendTo(nil) }

// AppendTo appends the result of [PacketStruct.Serialize] to dst. After an error,
// it returns dst as it was.
func (p *PacketStruct) AppendTo(dst []byte) ([]byte, error) {
	in := p.in()
	if err := errOf(in); err != nil {
		return dst, err
	}
	dst, fault := in.AppendTo(dst)
	return dst, fieldError(fault)
}

// Warnings lists what [PacketStruct.Serialize] does without an error, though the caller may
// not expect it. A value that differs from its field's initial one, and that a false condition
// leaves out, matches [ErrLeftOut]. An array with more rows than its MaxArraySize, which makes a
// packet that cannot be read, matches [ErrLimit]. Warnings is much slower than Serialize.
func (p *PacketStruct) Warnings() (list []*FieldError) {
	for _, warning := range p.in().Warnings() {
		list = append(list, (*FieldError)(warning))
	}
	return list
}

// GetTotalPacketSize returns the C++'s nominal size, by which servers size their XOR
// buffers. It is not the length of the packet: it ignores conditions and short forms,
// and counts a double as 4 bytes and an item as none.
func (p *PacketStruct) GetTotalPacketSize() int { return p.in().NominalSize() }

// LoadPacketData replaces all values with those in data, which it does not keep.
// Flags and exclusions stay, and govern the load. Bytes after the last field are no
// error; see [PacketStruct.LeftOver]. An error is a *[DecodeError], and the fields
// before it can still be read.
func (p *PacketStruct) LoadPacketData(data []byte) error {
	return p.loadError(p.in().Decode(data, false, nil))
}

// LoadPacketDataZeroCopy is like [PacketStruct.LoadPacketData], but strings share
// the memory of data. The caller must not change data while the instance, a clone of
// it, or any string got from them is in use.
func (p *PacketStruct) LoadPacketDataZeroCopy(data []byte) error {
	return p.loadError(p.in().Decode(data, true, nil))
}

func (p *PacketStruct) loadError(fault *interp.DecodeError) error {
	in := p.in()
	if in.IsReleased() {
		return ErrReleased
	}
	if fault == nil || in.Mode() == value.Lenient && errors.Is(fault.Err, io.ErrUnexpectedEOF) && !errors.Is(fault.Err, ErrMalformed) {
		return nil
	}
	in.Extras().LoadFailed = true
	return (*DecodeError)(fault)
}

// Consumed returns how many bytes the last load used. After an error, it is the
// offset of the field that failed.
func (p *PacketStruct) Consumed() int {
	consumed, _ := p.in().Progress()
	return consumed
}

// LeftOver returns how many bytes the last load was given but did not use.
func (p *PacketStruct) LeftOver() int {
	_, leftOver := p.in().Progress()
	return leftOver
}
