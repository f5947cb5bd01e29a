package wire

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// ErrUnknownItem matches the error for an item or an examine whose type picks no struct that fits it.
var ErrUnknownItem = errors.New("no known type")

// itemType is a row of the table of item types.
type itemType struct {
	suffix string
	single bool // it is never doubled
}

const genericSuffix = "Generic"

// itemTypes is indexed by item_type. Any other type is generic.
var itemTypes = [...]itemType{
	0:  {suffix: genericSuffix},
	1:  {suffix: "Weapon"},
	2:  {suffix: "Range"},
	3:  {suffix: "Armor"},
	4:  {suffix: "Shield"},
	5:  {suffix: "Bag", single: true},
	6:  {suffix: "Skill"},
	7:  {suffix: "RecipeBook"},
	8:  {suffix: "Food", single: true},
	9:  {suffix: "Bauble", single: true},
	10: {suffix: "House"},
	11: {suffix: "Thrown"},
	12: {suffix: "HouseContainer", single: true},
	13: {suffix: "Adornment"},
	18: {suffix: "Set"},
	19: {suffix: "Book"},
}

// findItemType returns the row of a type, and whether the table has one.
func findItemType(n uint8) (itemType, bool) {
	if int(n) < len(itemTypes) && itemTypes[n].suffix != "" {
		return itemTypes[n], true
	}
	return itemTypes[0], false
}

// itemFamily is a set of item structs, with the struct that all of them start with.
type itemFamily struct {
	description string
	prefix      string
	names       [len(itemTypes)]string
}

func newItemFamily(description, prefix string) *itemFamily {
	f := &itemFamily{description: description, prefix: prefix}
	for n := range f.names {
		t, _ := findItemType(uint8(n))
		f.names[n] = prefix + t.suffix
	}
	return f
}

func (f *itemFamily) structOf(n uint8) string {
	if int(n) >= len(f.names) {
		n = 0
	}
	return f.names[n]
}

var (
	ownItems      = newItemFamily("Substruct_ItemDescription", "WS_Item")
	merchantItems = newItemFamily("Substruct_MerchantItemDescription", "WS_MerchantItem")
)

const (
	lootItemStruct = "WS_LootItemGeneric"
	// merchantID is the unique_id that marks an item of the merchant's family.
	merchantID = 0xffffffff
)

var (
	hasMerchantItems = from(562)
	// hasOldDescription holds the clients that have some item structs only as version 1, whose description is shorter.
	hasOldDescription = upTo(373)
)

func isItemStruct(name string) bool {
	return strings.HasPrefix(name, ownItems.prefix) || strings.HasPrefix(name, merchantItems.prefix) || name == lootItemStruct
}

// isDoubled reports whether the struct of an embedded item is one that newer clients get twice.
func isDoubled(name string) bool {
	n := slices.Index(ownItems.names[:], name)
	return n < 0 || !itemTypes[n].single
}

// ItemForm says how an item of some type is sent to a client.
type ItemForm struct {
	// Struct is the struct to fill in. From client 562, chat links and trade examines use
	// MerchantStruct instead, with a unique_id of 0xFFFFFFFF.
	Struct, MerchantStruct string
	// Type is the value for item_type. It is 0 for a type that the client is too old for.
	Type uint8
	// Subtype is the value for the packetsubtype of an examine. In an embedded item that field is 0.
	Subtype uint8
}

// ItemFormOf returns how an item of a type is sent to a client.
func ItemFormOf(itemType uint8, client types.Version) ItemForm {
	if client <= 373 && itemType > 7 || client <= 561 && (itemType == 9 || itemType > 10) {
		itemType = 0
	}
	form := ItemForm{Struct: ownItems.structOf(itemType), MerchantStruct: merchantItems.structOf(itemType), Type: itemType}
	if t, _ := findItemType(itemType); !t.single && hasSubtype.has(client) {
		form.Subtype = doubledItem
	}
	return form
}

// itemReading is one way to read the start of a body as an item.
type itemReading struct {
	name     string // empty if the description could not be read
	itemType uint8
	size     int
	merchant bool // the item has the mark of the merchant's family
	err      error
}

// readItem reads a family's description as a client, and then the struct that its type picks.
func (c *connection) readItem(body []byte, family *itemFamily, as types.Version) (item itemReading) {
	description, err := c.config.instance(family.description, as)
	if err != nil {
		return itemReading{err: err}
	}
	item.err = description.LoadPacketDataZeroCopy(body)
	id, _ := description.GetUint64ByName("info.unique_id") // It comes before the place where the families part.
	item.merchant = id == merchantID && hasMerchantItems.has(c.client)
	if item.err == nil {
		item.itemType, item.err = description.GetUint8ByName("item_type")
	}
	if item.err != nil {
		return item
	}
	item.name = family.structOf(item.itemType)
	if _, err := c.config.Builder.Variant(item.name, c.client); err != nil {
		item.err = fmt.Errorf("%w: item_type is %d, and client %v has no definition of its struct", ErrUnknownItem, item.itemType, c.client)
		return item
	}
	item.size, item.err = c.measure(Part{Struct: item.name, Body: body})
	return item
}

// measure returns how many bytes of its body a part's struct uses.
func (c *connection) measure(part Part) (int, error) {
	ps, err := c.load(part)
	if err != nil {
		return 0, err
	}
	return ps.Consumed(), nil
}

// readOldItem reads an item whose struct the client has only as version 1. It fails for any other.
func (c *connection) readOldItem(body []byte) (item itemReading, ok bool) {
	if !hasOldDescription.has(c.client) {
		return item, false
	}
	item = c.readItem(body, ownItems, 1)
	version, _ := c.config.Builder.GetVersion(item.name, c.client) // It is 0 if there is no such struct.
	return item, item.err == nil && version == 1
}

// pickItem returns the reading of a body that is one whole item.
func (c *connection) pickItem(body []byte) itemReading {
	fits := func(item itemReading) bool { return item.err == nil && item.size == len(body) }
	item := c.readItem(body, ownItems, c.client)
	if item.merchant {
		if other := c.readItem(body, merchantItems, c.client); fits(other) || !fits(item) {
			item = other
		}
	}
	if fits(item) {
		return item
	}
	if old, ok := c.readOldItem(body); ok && fits(old) {
		return old
	}
	if _, known := findItemType(item.itemType); !known && item.err == nil {
		item.err = fmt.Errorf("it leaves %d bytes over", len(body)-item.size)
	}
	return item
}

// failure returns the error of a reading, and blames the type if the table lacks it.
func (item itemReading) failure() error {
	if _, known := findItemType(item.itemType); known || item.err == nil || errors.Is(item.err, ErrUnknownItem) {
		return item.err
	}
	return fmt.Errorf("%w: item_type is %d, and the generic struct does not fit: %w", ErrUnknownItem, item.itemType, item.err)
}

// title names the part for an error.
func (item itemReading) title() string { return cmp.Or(item.name, "item") }

// shown returns the struct to show the bytes with, which after a fault may be the description.
func (item itemReading) shown() string {
	var fault *packet.DecodeError
	switch {
	case errors.As(item.err, &fault):
		return fault.Struct
	case item.err == nil || item.size > 0:
		return item.name
	}
	return ""
}
