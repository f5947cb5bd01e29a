package dump

import (
	"bytes"
	"regexp"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// blockKind is what the title and bytes of a collector block say about it.
type blockKind struct {
	note      string // not empty if the block holds no struct
	direction types.Direction
}

const (
	handshakeNote = "a session handshake, which holds no struct"
	keyNote       = "a key exchange, which holds no struct"
	statusNote    = "a network status block, which holds no struct"
)

// transportBlocks lists the blocks of the session layer. Titles are matched in
// lower case, without "OP_", spaces and underscores. A block is known by its
// bytes only if it has the layer's own opcode and exact size, since the same two
// bytes could be a compression flag and a game opcode.
var transportBlocks = []struct {
	title  *regexp.Regexp
	opcode byte
	size   int
	blockKind
}{
	{regexp.MustCompile(`^(client)?sessionrequest$`), 0x01, 14, blockKind{handshakeNote, types.ToServer}},
	{regexp.MustCompile(`^(server)?sessionresponse$`), 0x02, 21, blockKind{handshakeNote, types.ToClient}},
	{regexp.MustCompile(`^(client|server)?(sessiondisconnect|closeconnection|outofsession|handshake)$`), 0, 0, blockKind{note: handshakeNote}},
	{regexp.MustCompile(`^(client|server)?(encryption|rc4|rsa)?key(gen|exchange)?(request|response)?$`), 0, 0, blockKind{note: keyNote}},
	{regexp.MustCompile(`^(client|server)?(network|net|session)stat(us|s)?(update|request|response)?$`), 0x07, 40, blockKind{note: statusNote}},
	{regexp.MustCompile(`^(client|server)?(keepalive|ack|outoforderack|status(update)?)$`), 0x08, 40, blockKind{note: statusNote}},
}

var (
	loginRequest = regexp.MustCompile(`^login(bynum)?request(msg)?$`)
	titleFiller  = strings.NewReplacer("op_", "", "_", "", " ", "")
)

// classify recognises the blocks that hold no struct, and those that only one
// side sends.
func classify(title string, data []byte) blockKind {
	title = strings.ToLower(title)
	name := strings.TrimSuffix(titleFiller.Replace(title), "packet")
	for _, block := range transportBlocks {
		// Titles can be wrong. The session layer's own packets have no sequence number,
		// so a block that has one is game data, unless it is titled as a key exchange.
		byTitle := block.title.MatchString(name) && (block.note == keyNote || !bytes.HasPrefix(data, sequenced))
		byBytes := !strings.HasPrefix(title, "op_") && block.size > 0 && len(data) == block.size && data[0] == 0 && data[1] == block.opcode
		if !byTitle && !byBytes {
			continue
		}
		kind := block.blockKind
		if sender, _ := cutWord(title); kind.direction == types.Both {
			kind.direction = between(sender, "")
		}
		return kind
	}
	if loginRequest.MatchString(name) {
		return blockKind{direction: types.ToServer}
	}
	return blockKind{}
}

// peers remembers the addresses of the client and the server in a collector log. The server's
// address changes with the zone, so a match with either address is enough.
type peers struct{ client, server string }

// direction works out which way a block went, given what its kind implies.
func (p *peers) direction(from, to string, implied types.Direction) types.Direction {
	if named := between(from, to); named != types.Both {
		return named
	}
	switch {
	case from == to:
		return implied
	case implied == types.ToServer && from != p.server:
		p.client, p.server = from, to
	case implied == types.ToClient && from != p.client:
		p.client, p.server = to, from
	}
	switch {
	case from == p.client || to == p.server:
		return types.ToServer
	case to == p.client || from == p.server:
		return types.ToClient
	}
	return types.Both
}
