package wire

import (
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Kind says how a packet is put together.
type Kind uint8

// The kinds of packet.
const (
	Plain         Kind = iota // one body, perhaps in a command envelope
	GhostCreate               // a header, three structs packed as one, and perhaps a footer
	GhostUpdate               // three sections of packed deltas
	GhostDestroy              // a plain body that ends a ghost's states
	Sheet                     // one body as a packed delta
	CountPacket               // a count, the rows as a packed delta, and perhaps a tail
	Examine                   // an item, spell or recipe, which may be sent twice
	ItemHost                  // loot, mail or a quest reward, with its embedded items
	CharacterList             // the characters of an account
	Movement                  // the client's own position, as a packed delta
)

var kindNames = [...]string{
	"plain", "ghost_create", "ghost_update", "ghost_destroy", "sheet", "count_packet", "examine", "item_host", "character_list", "movement",
}

// String returns the name of the kind in lower case, such as "ghost_update".
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// clients is a range of client versions, with both ends included.
type clients struct{ first, last types.Version }

func upTo(last types.Version) clients  { return clients{0, last} }
func from(first types.Version) clients { return clients{first, types.Latest} }

func (c clients) has(client types.Version) bool { return c.first <= client && client <= c.last }

var everyClient = from(0)

// The opcodes that code refers to, besides the table.
const (
	commandOpcode       = "OP_ClientCmdMsg"
	updateGhostOpcode   = "OP_EqUpdateGhostCmd"
	characterListOpcode = "OP_AllCharactersDescReplyMsg"
	positionOpcode      = "OP_UpdatePositionMsg"
	predictionOpcode    = "OP_PredictionUpdateMsg"
)

// rule says how the packets of one opcode are put together.
type rule struct {
	opcode  string // of a command, the inner one
	command bool
	clients clients
	kind    Kind
	// name is the struct of the packet. For a create it is that of the footer, if there is one.
	name  string
	state stateKind
	// tail is how many bytes follow the packed data: zeros for a sheet, and the end of the body for a count packet.
	tail int
	host host
}

var rules = []rule{
	{opcode: "OP_EqCreateGhostCmd", command: true, clients: upTo(561), kind: GhostCreate, state: ghostState},
	{opcode: "OP_EqCreateGhostCmd", command: true, clients: from(562), kind: GhostCreate, state: ghostState, name: spawnFooter},
	{opcode: "OP_EqCreateWidgetCmd", command: true, clients: everyClient, kind: GhostCreate, state: ghostState, name: "WS_WidgetSpawnStruct_Footer"},
	{opcode: "OP_EqCreateSignWidgetCmd", command: true, clients: everyClient, kind: GhostCreate, state: ghostState, name: "WS_SignWidgetSpawnStruct_Footer"},
	{opcode: updateGhostOpcode, command: true, clients: everyClient, kind: GhostUpdate, state: ghostState},
	{opcode: "OP_EqDestroyGhostCmd", command: true, clients: everyClient, kind: GhostDestroy, name: "WS_DestroyGhostCmd"},

	{opcode: "OP_UpdateCharacterSheetMsg", clients: everyClient, kind: Sheet, name: "WS_CharacterSheet", state: characterState},
	{opcode: "OP_CharacterPet", clients: everyClient, kind: Sheet, name: "WS_CharacterPet", state: petState, tail: 4},
	{opcode: "OP_UpdateRaidMsg", clients: everyClient, kind: Sheet, name: "WS_RaidUpdate", state: raidState},

	{opcode: "OP_UpdateInventoryMsg", clients: everyClient, kind: CountPacket, name: "WS_UpdateInventory", state: inventoryState, tail: 1},
	{opcode: "OP_UpdateSkillBookMsg", clients: upTo(373), kind: CountPacket, name: "WS_UpdateSkillBook", state: skillState},
	{opcode: "OP_UpdateSkillBookMsg", clients: from(374), kind: CountPacket, name: "WS_UpdateSkillBook", state: skillState, tail: 1},
	{opcode: "OP_UpdateSpellBookMsg", clients: everyClient, kind: CountPacket, name: "WS_UpdateSpellBook", state: spellState},
	{opcode: "OP_UpdateRecipeBookMsg", clients: everyClient, kind: CountPacket, name: "WS_UpdateRecipeBook"},

	{opcode: "OP_EqExamineInfoCmd", command: true, clients: everyClient, kind: Examine},

	{opcode: "OP_RewardPackMsg", clients: upTo(561), kind: ItemHost, name: "WS_QuestRewardPackMsg", host: reward},
	{opcode: "OP_QuestReward", clients: from(562), kind: ItemHost, name: "WS_QuestComplete", host: reward},
	{opcode: "OP_MailGetHeadersReplyMsg", clients: everyClient, kind: ItemHost, name: "WS_GetMailHeader", host: mail},
	{opcode: "OP_MailGetMessageReplyMsg", clients: everyClient, kind: ItemHost, name: "WS_MailGetMessage", host: mail},
	{opcode: "OP_EqUpdateLootCmd", command: true, clients: everyClient, kind: ItemHost, name: "WS_UpdateLoot", host: loot},

	{opcode: characterListOpcode, clients: everyClient, kind: CharacterList, name: "CharSelectProfile"},
	{opcode: positionOpcode, clients: everyClient, kind: Movement, name: "WS_PlayerPosUpdate", state: movementState},
	{opcode: predictionOpcode, clients: upTo(561), kind: Movement, name: "WS_PlayerPosUpdate", state: movementState},
}

// plainRule stands for every opcode that the table lacks.
var plainRule rule

// findRule returns the rule of an opcode, given the OpcodeName and OpcodeType of a struct.
func findRule(opcodeName, opcodeType string, client types.Version) *rule {
	command := eq2.HasEnvelope(opcodeName, opcodeType)
	if command {
		opcodeName = opcodeType
	}
	for i := range rules {
		if r := &rules[i]; r.command == command && r.clients.has(client) && strings.EqualFold(r.opcode, opcodeName) {
			return r
		}
	}
	return &plainRule
}

// names returns the OpcodeName and OpcodeType that a struct with the rule's opcode has.
func (r *rule) names() (opcodeName, opcodeType string) {
	if r.command {
		return commandOpcode, r.opcode
	}
	return r.opcode, ""
}

func (r *rule) direction() types.Direction {
	if r.kind == Movement {
		return types.ToServer
	}
	return types.ToClient
}

// ruleOf returns the rule of a message that travels in a direction.
func ruleOf(m eq2.Message, direction types.Direction) *rule {
	for i := range rules {
		if r := &rules[i]; r.clients.has(m.Client) && r.direction().Matches(direction) && m.Matches(r.names()) {
			return r
		}
	}
	return &plainRule
}

// KindOf returns the kind of a message that travels in a direction, which may be [types.Both].
func KindOf(m eq2.Message, direction types.Direction) Kind { return ruleOf(m, direction).kind }

// since is one row of a table by client version. It holds until the next row's version.
type since[T any] struct {
	client types.Version
	value  T
}

// lookUp returns the value that a table has for a client, or zero before its first row.
func lookUp[T any](table []since[T], client types.Version) (value T) {
	for _, row := range table {
		if client >= row.client {
			value = row.value
		}
	}
	return value
}
