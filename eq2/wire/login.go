package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The structs of the first packet of a connection, for [Config.ProbeVersion].
const (
	LoginRequest = "LS_LoginRequest"   // to the login server, as OP_LoginRequestMsg
	WorldRequest = "LoginByNumRequest" // to the world server, as OP_LoginByNumRequestMsg
)

// ProbeVersion returns the client version that the first packet of a connection states, and the
// packet as it was read. The request is [LoginRequest] or [WorldRequest].
//
// The place of the version depends on the version, so every layout of the struct is tried. A reading
// counts if its version is not 0, and is one that c.Opcodes supports, unless that is nil. Its layout
// must fit the body exactly or be the one of that version, and a layout that does both wins. If no
// reading counts, the error matches [eq2.ErrUnsupportedClient].
func (c Config) ProbeVersion(request string, body []byte) (types.Version, *packet.PacketStruct, error) {
	if c.Builder == nil {
		return 0, nil, errNoBuilder
	}
	if _, err := c.Builder.Variant(request, types.Latest); err != nil {
		return 0, nil, err
	}
	const ownLayout, exactFit = 1, 2
	var best struct {
		version types.Version
		values  *packet.PacketStruct
		rank    int
	}
	for _, variant := range c.Builder.Variants(request) {
		ps, err := c.instance(request, variant.From)
		if err != nil {
			return 0, nil, err
		}
		rank := 0
		if ps.LoadPacketData(body) == nil && ps.LeftOver() == 0 {
			rank += exactFit
		}
		number, _ := ps.GetUint32ByName("version") // It is 0 if the body ends before it.
		version := types.Version(number)
		if own, _ := c.Builder.Variant(request, version); own == variant {
			rank += ownLayout
		}
		if rank > best.rank && version != 0 && (c.Opcodes == nil || c.Opcodes.Supports(version)) {
			best.version, best.values, best.rank = version, ps, rank
		}
	}
	if best.values == nil {
		return 0, nil, about(request, fmt.Errorf("%w: no layout finds a known version in these %d bytes", eq2.ErrUnsupportedClient, len(body)))
	}
	return best.version, best.values, nil
}

// Account is what a character list says after its characters.
type Account struct {
	ID uint32
	// MaxCharacters is how many the account may have. Clients up to 561 are always told 7.
	MaxCharacters uint32
	// AdventureBonus is sent from client 562.
	AdventureBonus uint8
	// Ending, unless nil, takes the place of the bytes whose meaning is unknown. It is all that follows
	// the characters, and the fields above are written over it. A receiver sets it only if those bytes
	// are not eq2emu's.
	Ending []byte
}

// hasLongEnding holds the clients whose character list ends with more unknown bytes and the bonuses.
var hasLongEnding = from(562)

// The ending of a character list, and the places of its values.
const (
	shortEnding = "\x00\x00\x00\x00" + "\xff\xff\xff\xff\x00\x00" + "\x07\x00\x00\x00" + "\x00"
	longEnding  = shortEnding + "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00" + "\x00\x00"

	maxCharactersAt, adventureBonusAt = 10, 31
)

func (c *connection) ending() string {
	if hasLongEnding.has(c.client) {
		return longEnding
	}
	return shortEnding
}

func (c *connection) appendAccount(dst []byte, a Account) []byte {
	start := len(dst)
	dst = append(dst, c.ending()...)
	ending := dst[start:]
	copy(ending, a.Ending)
	binary.LittleEndian.PutUint32(ending, a.ID)
	if hasLongEnding.has(c.client) {
		binary.LittleEndian.PutUint32(ending[maxCharactersAt:], a.MaxCharacters)
		ending[adventureBonusAt] = a.AdventureBonus
	}
	return dst
}

// AppendCharacterList sends the characters of an account, each a CharSelectProfile.
func (s *Sender) AppendCharacterList(dst []byte, account Account, characters []eq2.Packet) (opcode uint16, payload []byte, err error) {
	r := findRule(characterListOpcode, "", s.client)
	to, err := s.address(r.names())
	switch {
	case err != nil:
		return 0, dst, err
	case len(characters) > math.MaxUint8:
		return 0, dst, fmt.Errorf("%s: %w: %d characters, of at most %d", r.opcode, eq2.ErrLimit, len(characters), math.MaxUint8)
	case account.Ending != nil && len(account.Ending) != len(s.ending()):
		return 0, dst, fmt.Errorf("%s: the ending has %d bytes, but client %v takes %d", r.opcode, len(account.Ending), s.client, len(s.ending()))
	}
	payload = append(dst, byte(len(characters))) //nolint:gocritic // dst keeps its length, to be returned after an error.
	for i, p := range characters {
		payload, err = s.appendBody(payload, p, r.name)
		if err != nil {
			return 0, dst, fmt.Errorf("%s: character %d: %w", r.opcode, i, err)
		}
	}
	return to.opcode, s.appendAccount(payload, account), nil
}

func (r *reader) characterList() error {
	count, err := r.take("count", 1)
	if err != nil {
		return err
	}
	for range count[0] {
		if _, err := r.plainPart(r.rule.name, false); err != nil {
			return err
		}
	}
	ending, err := r.take("account", len(r.ending()))
	if err != nil {
		return err
	}
	r.Account = Account{ID: binary.LittleEndian.Uint32(ending), MaxCharacters: binary.LittleEndian.Uint32(ending[maxCharactersAt:])}
	if hasLongEnding.has(r.client) {
		r.Account.AdventureBonus = ending[adventureBonusAt]
	}
	if !bytes.Equal(ending, r.appendAccount(nil, r.Account)) {
		r.Account.Ending = ending
	}
	return r.end()
}
