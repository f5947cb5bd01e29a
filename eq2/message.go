package eq2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Serialize returns what a server sends for p: the number of its OpcodeName, and its body,
// in a command envelope if the struct has one. If the table lacks a number that the packet
// needs, the error matches [ErrNoOpcode]; no number is ever guessed.
//
// It treats every struct as a plain body, as the C++'s serialize does. That is not what a client
// expects for all of them: a sheet or a count packet comes out unpacked, and from client 562 an
// examine states the length of a doubled body that its payload lacks. Send those with a Sender of
// package [git.sharkk.net/eq2go/packetstruct/eq2/wire], which takes plain structs too.
func (t *OpcodeTable) Serialize(p Packet) (opcode uint16, payload []byte, err error) {
	return t.AppendPacket(nil, p)
}

// AppendPacket is like [OpcodeTable.Serialize], and appends the payload to dst.
func (t *OpcodeTable) AppendPacket(dst []byte, p Packet) (opcode uint16, payload []byte, err error) {
	opcode, inner, err := t.numbers(p)
	if err != nil {
		return 0, dst, err
	}
	payload, err = AppendPacket(dst, p, inner)
	if err != nil {
		return 0, dst, err
	}
	return opcode, payload, nil
}

// GetStruct returns a new packet only if it can be sent to the client. The error matches
// [builder.ErrNoDefinition] if the client has no version of the struct, and [ErrNoOpcode]
// if it lacks a number that the struct needs. Get a struct that is never sent by itself,
// and so has no OpcodeName, from the builder.
func (t *OpcodeTable) GetStruct(sb *builder.StructBuilder, name string, client types.Version) (*packet.PacketStruct, error) {
	if sb == nil {
		return nil, errors.New("the builder is nil")
	}
	p, err := sb.GetStruct(name, client)
	if err != nil {
		return nil, err
	}
	if _, _, err := t.numbers(p); err != nil {
		return nil, err
	}
	return p, nil
}

// numbers returns the opcode of p, and the inner one if it has an envelope.
func (t *OpcodeTable) numbers(p Packet) (opcode, inner uint16, err error) {
	if err := checkPacket(p); err != nil {
		return 0, 0, err
	}
	name, innerName, client := p.GetOpcodeName(), p.GetOpcodeType(), p.ClientVersion()
	if name == "" {
		return 0, 0, packetError(p, fmt.Errorf("%w: the struct has no OpcodeName", ErrNoOpcode))
	}
	opcode, err = t.Opcode(name, client)
	if err == nil && HasEnvelope(name, innerName) {
		inner, err = t.Opcode(innerName, client)
	}
	if err != nil {
		return 0, 0, packetError(p, err)
	}
	return opcode, inner, nil
}

// Message is a received payload, taken apart.
type Message struct {
	Client types.Version
	// Opcode is the outer opcode, and Names are its names.
	Opcode uint16
	Names  []string
	// Enveloped tells whether there was a command envelope, and so an inner opcode.
	Enveloped   bool
	InnerOpcode uint16
	InnerNames  []string
	// Body is what a struct loads. It is a slice of the payload, not a copy.
	Body []byte
}

// Split names the opcode of a received payload, and removes the envelope if it is OP_ClientCmdMsg.
// Other names may share the number of OP_ClientCmdMsg. A payload with no valid envelope is then
// no error, and is returned whole as a message of one of those names.
// The length of an examine may be the true one, that of [Wrap], or from client 562 one too large.
//
// A number that the table lacks gives an error that matches [ErrNoOpcode].
// With any error, the message holds what was found before the error.
func (t *OpcodeTable) Split(opcode uint16, payload []byte, client types.Version) (Message, error) {
	m := Message{Client: client, Opcode: opcode, Body: payload}
	var err error
	m.Names, err = t.Names(opcode, client)
	if err != nil || !containsName(m.Names, commandName) {
		return m, err
	}
	e, err := openEnvelope(payload, client)
	command := m
	var unknown error
	if err == nil {
		command.Enveloped, command.InnerOpcode, command.Body = true, e.opcode, e.body
		command.InnerNames, unknown = t.Names(e.opcode, client)
		err = command.checkLength(e)
	}
	switch {
	case err != nil && len(m.Names) > 1:
		return m, nil
	case err != nil || unknown != nil:
		return command, fmt.Errorf("%s: %w", commandName, cmp.Or(err, unknown))
	}
	return command, nil
}

// checkLength checks the length of the message's envelope. Only an examine may have an odd one.
func (m Message) checkLength(e envelope) error {
	if containsName(m.InnerNames, examineName) && (e.isDoubledLength(m.Client) || e.isSpellLength(m.Client)) {
		return nil
	}
	err := e.checkLength(m.Client)
	if err != nil && len(m.InnerNames) > 0 {
		return fmt.Errorf("%s: %w", textfile.Escape(m.InnerNames[0]), err)
	}
	return err
}

// Matches reports whether the message may be a struct with this OpcodeName and OpcodeType.
func (m Message) Matches(opcodeName, opcodeType string) bool {
	return HasEnvelope(opcodeName, opcodeType) == m.Enveloped &&
		containsName(m.Names, opcodeName) && (!m.Enveloped || containsName(m.InnerNames, opcodeType))
}

// Structs returns the sorted names of the structs that the message may be. A struct counts
// if the definition that the message's client uses passes [Message.Matches]. There can be
// several, because structs may share their opcodes. A nil builder has none.
//
// It looks at every definition, so a server should keep the result for each client and opcode.
func (m Message) Structs(sb *builder.StructBuilder) []string {
	if sb == nil {
		return nil
	}
	set := private.Of(sb).Current()
	var names []string
	for _, s := range set.Structs {
		if !m.Matches(s.OpcodeName, s.OpcodeType) {
			continue
		}
		if v := set.Family(s.Name).Find(set.Options.Wrap(m.Client)); v != nil && v.Struct == s {
			names = append(names, s.Name)
		}
	}
	slices.Sort(names)
	return names
}

func containsName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return sameName(n, name) })
}
