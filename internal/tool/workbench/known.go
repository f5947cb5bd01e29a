package workbench

import (
	"maps"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// This file holds all that the workbench knows of particular packets: those that state
// the client version, and the one that starts compression.

// Ultima Online.
const (
	loginSeed      = "LoginSeed"
	clientVersion  = "ClientVersion"
	accountLogin   = "AccountLogin"
	serverRedirect = "ServerRedirect"
	gameLogin      = "GameLogin" // all that the server sends after it is compressed
	authField      = "auth_id"   // ties a redirect to the game login that follows
)

// serverPorts tell the server from the client in a connection whose start was not captured.
var serverPorts = []uint16{2593, 7775, 7776}

// oldClient is the version assumed for a client that logs in without a LoginSeed, until it
// states its own.
var oldClient = types.Dotted(5, 0, 9, 1)

func isLogin(name string) bool { return name == accountLogin || name == gameLogin }

// values decodes a packet if it is one of the named structs, and is nil otherwise.
func (b *Bench) values(p Packet, names ...string) *packet.PacketStruct {
	if len(p.Structs) != 1 || !slices.Contains(names, p.Structs[0]) {
		return nil
	}
	if r := b.Decode(p); r.Err == nil {
		return r.Values
	}
	return nil
}

// announcedVersion returns the client version that a frame tells, or 0.
func (b *Bench) announcedVersion(p Packet) types.Version {
	if ps := b.values(p, clientVersion); ps != nil {
		text, _ := ps.GetStringByName("version")
		if v, err := types.ParseVersion(text); err == nil && v.IsDotted() {
			return v
		}
	}
	ps := b.values(p, loginSeed)
	if ps == nil {
		return 0
	}
	var parts [4]uint32
	for i, name := range []string{"major", "minor", "revision", "patch"} {
		var err error
		parts[i], err = ps.GetUint32ByName(name)
		if err != nil {
			return 0
		}
	}
	return types.Dotted(parts[0], parts[1], parts[2], parts[3])
}

// follow updates the compression and client version of a connection after one of its frames.
func (t *traffic) follow(c *connection, p Packet) {
	if len(p.Structs) == 0 {
		return
	}
	if p.Structs[0] == gameLogin {
		c.streams[types.ToClient].startHuffman(t.code)
	}
	if t.Client != types.Latest {
		return
	}
	if ps := t.values(p, serverRedirect, gameLogin); ps != nil {
		id, _ := ps.GetUint32ByName(authField)
		if p.Direction == types.ToClient {
			t.byAuth[id] = c.client
		} else if v, ok := t.byAuth[id]; ok && !c.told {
			c.client = v
		}
	}
	if v := t.announcedVersion(p); v != 0 {
		c.client, c.told = v, true
	} else if p.Structs[0] == accountLogin && c.opened && !c.told {
		c.client = oldClient
	}
	t.byHost[c.Client.Addr()] = c.client
}

// loginRequests holds the opcode of EverQuest II's two login requests. The emulator's
// XML names no opcode for the world server's request.
var loginRequests = map[string]string{
	wire.LoginRequest: "OP_LoginRequestMsg",
	wire.WorldRequest: "OP_LoginByNumRequestMsg",
}

// IsLoginRequest reports whether one of the names is the opcode or the struct that starts an EverQuest II connection.
func IsLoginRequest(names ...string) bool {
	for request, opcode := range loginRequests {
		if slices.ContainsFunc(names, func(name string) bool { return name == request || strings.EqualFold(name, opcode) }) {
			return true
		}
	}
	return false
}

// loginVersion returns the client version in a login request, or 0 for any other packet. The
// opcode depends on the version, so a version counts only if the packet has its login opcode.
// A request that leaves bytes over counts only in the likeliest reading of the framing, because
// the compression flag of a server's packet can look like a login opcode.
func (s *source) loginVersion(d dump.Packet) (found types.Version) {
	direction := s.packetOf(d).Direction
	if direction == types.ToClient {
		return 0
	}
	for _, reading := range readings(d, types.ToServer) {
		for _, name := range slices.Sorted(maps.Keys(loginRequests)) {
			v, request, err := s.WireConfig().ProbeVersion(name, reading.Payload)
			switch {
			case err != nil || !s.isOpcode(loginRequests[name], reading.Opcode, v, d.Title):
			case direction == types.Both && s.isFromServer(d):
				return 0
			case request.LeftOver() == 0:
				return v
			case isLikeliest(reading, d, direction):
				found = v
			}
		}
	}
	return found
}

// isLikeliest reports whether a reading is the first of those that a packet has in a direction.
func isLikeliest(reading dump.Reading, d dump.Packet, direction types.Direction) bool {
	first := readings(d, direction)[0]
	return first.Opcode == reading.Opcode && len(first.Payload) == len(reading.Payload)
}

// isFromServer reports whether a packet holds together as a command or a packed delta to the present client.
func (s *source) isFromServer(d dump.Packet) bool {
	p := Packet{Client: s.client, Direction: types.ToClient}
	return s.Opcodes != nil && slices.ContainsFunc(readings(d, p.Direction), func(r dump.Reading) bool {
		m, _ := s.Opcodes.Split(r.Opcode, r.Payload, p.Client)
		return (m.Enveloped || wire.KindOf(m, p.Direction) != wire.Plain) && s.isSound(p, r)
	})
}
