package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// host is a set of the kinds of packet that embed items.
type host uint8

const (
	reward host = 1 << iota
	mail
	loot
)

// embedding says how the items of some hosts are sent.
type embedding struct {
	clients clients
	hosts   host
	// cut is how many bytes an item's body loses at its start. They are 1 for show_name, and then zeros.
	cut int
	// first is what overwrites the first byte that is left, which is zero in the body.
	first firstByte
	// doubles says that all but the single types are sent twice.
	doubles bool
	// name and flag, unless empty, are those of every item. Otherwise its type picks the struct.
	name, flag string
	// follows says that the items come after the body, loot_count times, each behind its id.
	follows bool
	// none says that the host has no items for these clients.
	none bool
}

type firstByte uint8

const (
	firstKept  firstByte = iota
	firstCount           // the stack count, at least 1
	firstOne
)

var embeddings = []embedding{
	{clients: upTo(373), hosts: reward | mail, cut: 3},
	{clients: clients{374, 561}, hosts: reward | mail, cut: 1, first: firstCount},
	{clients: from(1193), hosts: reward | mail, cut: 4, first: firstOne, doubles: true},

	{clients: upTo(373), hosts: loot, none: true},
	{clients: clients{374, 561}, hosts: loot, cut: 4, first: firstCount, name: "WS_ItemGeneric", flag: "loot"},
	{clients: from(1188), hosts: loot, cut: 6, name: lootItemStruct, follows: true},
}

const (
	// A doubled item has doubledItem at this offset of its body, and is sent again from the next.
	doubledMarkAt = 8
	// maxItem is the most bytes of one embedded item's body, as in the C++.
	maxItem = 10_000
)

// findEmbedding returns how the client gets the items of a host, or nil if that is not known.
func (c *connection) findEmbedding(h host) *embedding {
	i := slices.IndexFunc(embeddings, func(e embedding) bool { return e.hosts&h != 0 && e.clients.has(c.client) })
	if i < 0 {
		return nil
	}
	return &embeddings[i]
}

// Item is an item to embed in loot, mail or a quest reward.
type Item struct {
	// Packet is of the struct that [ItemFormOf] gives. In loot it is instead a WS_ItemGeneric with
	// the flag "loot" up to client 561, and later a WS_LootItemGeneric.
	Packet eq2.Packet
	// Count is the size of the stack, which clients 374 to 561 get. Zero is sent as 1.
	Count uint8
	// ID is the item's id, which stands before it in loot from client 1188.
	ID uint32
}

func (s *Sender) appendHost(dst []byte, to address, r *rule, p eq2.Packet, items []Item) ([]byte, error) {
	e := s.findEmbedding(r.host)
	switch {
	case e == nil && len(items) > 0:
		return nil, fmt.Errorf("no rule says how client %v gets embedded items", s.client)
	case e == nil || e.none:
		return s.wrap(dst, to, s.body), nil
	}
	l, err := s.config.Builder.Layout(p.Name(), s.client)
	if err != nil {
		return nil, err
	}
	if e.follows {
		err = s.appendItems(l, e, items)
	} else {
		err = s.insertItems(l, r, e, items)
	}
	if err != nil {
		return nil, err
	}
	return s.wrap(dst, to, s.out), nil
}

// appendItems leaves in s.out the host's body and then its items.
func (s *Sender) appendItems(l *describe.Layout, e *embedding, items []Item) error {
	count, err := numberIn(s.body, l, "loot_count")
	if err != nil {
		return err
	}
	if count != uint64(len(items)) {
		return fmt.Errorf("loot_count is %d, but %d items are given", count, len(items))
	}
	s.out = append(s.out[:0], s.body...)
	for i, item := range items {
		s.out = binary.LittleEndian.AppendUint32(s.out, item.ID)
		if err := s.embed(e, item); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

var errNotBare = errors.New("the body does not match its definition; leave its item fields empty, and exclude no other field")

// insertItems leaves in s.out the host's body, with the items in their places.
func (s *Sender) insertItems(l *describe.Layout, r *rule, e *embedding, items []Item) error {
	w, copied, used := &s.walker, 0, 0
	s.out = s.out[:0]
	for w.start(l, s.body); ; {
		place, err := w.next()
		switch {
		case err != nil:
			return fmt.Errorf("%w: %w", errNotBare, err)
		case w.at+place.tagSize > len(s.body), place.field == nil && w.at < len(s.body):
			return errNotBare
		case place.field == nil && used < len(items):
			return fmt.Errorf("it has places for %d items, but %d are given", used, len(items))
		case place.field == nil:
			s.out = append(s.out, s.body[copied:]...)
			return nil
		case r.host == mail && w.lacksItem():
			w.at += place.tagSize
			continue
		case used == len(items) && r.host == mail:
			return fmt.Errorf("%s: no item is left for it, and its end_tag3 is not 0xFF", w.path(place.field))
		case used == len(items):
			return fmt.Errorf("%s: no item is left for it", w.path(place.field))
		}
		s.out = append(s.out, s.body[copied:w.at]...)
		if err := s.embed(e, items[used]); err != nil {
			return fmt.Errorf("%s: %w", w.path(place.field), err)
		}
		w.at += place.tagSize
		copied, used = w.at, used+1
	}
}

// embed appends an item to s.out.
func (s *Sender) embed(e *embedding, item Item) (err error) {
	s.scratch, err = s.appendBody(s.scratch[:0], item.Packet, e.name)
	if err != nil {
		return err
	}
	body, name := s.scratch, item.Packet.Name()
	doubled := e.doubles && isDoubled(name)
	switch {
	case !isItemStruct(name):
		return about(name, errors.New("it is no item"))
	case lacksFlag(item.Packet, e.flag):
		return about(name, fmt.Errorf("it needs the flag %q here", e.flag))
	case len(body) > maxItem:
		return about(name, fmt.Errorf("%w: it has %d bytes, of at most %d", eq2.ErrLimit, len(body), maxItem))
	case len(body) <= e.cut || doubled && len(body) <= doubledMarkAt+1:
		return about(name, fmt.Errorf("its %d bytes are too few to hold %s", len(body), examineHeader))
	case !hasSubtype.has(s.client) && !isZero(body[1:e.cut+1]):
		return about(name, errors.New("the start of its header is cut off, so all but show_name must be empty there"))
	case e.doubles && !doubled && len(body) > doubledMarkAt && body[doubledMarkAt] == doubledItem:
		return about(name, errors.New("its packetsubtype announces a second copy, which this type does not get"))
	}
	start := len(s.out)
	s.out = append(s.out, body[e.cut:]...)
	switch e.first {
	case firstCount:
		s.out[start] = max(item.Count, 1)
	case firstOne:
		s.out[start] = 1
	case firstKept:
	}
	if doubled {
		s.out[start+doubledMarkAt-e.cut] = doubledItem
		s.out[len(s.out)-1] = 0
		s.out = append(s.out, body[doubledMarkAt+1:]...)
	}
	return nil
}

// lacksFlag reports whether p is an instance without a flag. A bound struct does not tell its flags.
func lacksFlag(p eq2.Packet, flag string) bool {
	instance, ok := p.(interface{ HasFlag(name string) bool })
	return ok && flag != "" && !instance.HasFlag(flag)
}

func (r *reader) host() error {
	e := r.findEmbedding(r.rule.host)
	switch {
	case e == nil:
		r.Kind = Plain
		return r.read()
	case e.none:
		_, err := r.plainPart(r.rule.name, true)
		return err
	case e.follows:
		return r.followingItems(e)
	}
	// An item has no length that would tell an old description from a new one, but the host must come out even.
	err := r.innerItems(e, false)
	if hasOldDescription.has(r.client) && (err != nil || r.at < len(r.data)) {
		retry := *r
		if retry.innerItems(e, true) == nil && retry.at == len(r.data) {
			*r, err = retry, nil
		}
	}
	return err
}

func (r *reader) followingItems(e *embedding) error {
	ps, err := r.plainPart(r.rule.name, false)
	if err != nil {
		return err
	}
	count, err := ps.GetUint64ByName("loot_count")
	if err != nil {
		return r.fault(r.rule.name, 0, err)
	}
	for range count {
		id, err := r.uint32("item id")
		if err != nil {
			return err
		}
		if err := r.embedded(e, Part{ID: id}, false); err != nil {
			return err
		}
	}
	return r.end()
}

// innerItems reads a host whose items stand in its fields. It leaves r.at at the end of the last field.
func (r *reader) innerItems(e *embedding, preferOld bool) error {
	l, err := r.config.Builder.Layout(r.rule.name, r.client)
	if err != nil {
		return r.fault(r.rule.name, 0, err)
	}
	r.Parts = []Part{{Struct: l.Name}}
	var (
		w            hostWalker
		place        itemPlace
		bare, padded []byte // the body without its items; the second has zeros for the tags that they replaced
		tags         []*describe.Field
		copied       int
		someLack     bool
		itemErr      error
	)
	for w.start(l, r.data); ; {
		place, err = w.next()
		if err != nil || place.field == nil {
			break
		}
		if r.rule.host == mail && w.lacksItem() {
			someLack, w.at = true, min(w.at+place.tagSize, len(r.data))
			continue
		}
		bare = append(bare, r.data[copied:w.at]...)
		padded = append(append(padded, r.data[copied:w.at]...), make([]byte, place.tagSize)...)
		tags, r.at = place.tags, w.at
		itemErr = r.embedded(e, Part{Field: w.path(place.field)}, preferOld)
		if itemErr != nil {
			copied = len(r.data) // Nothing tells where the host goes on.
			break
		}
		w.at, copied = r.at, r.at
	}
	r.at = w.at
	if someLack {
		bare, tags = padded, nil
	}
	r.Parts[0].Body = slices.Concat(bare, r.data[copied:])
	r.Parts[0].Excluded = appendPaths(appendItemPaths(nil, l.Fields), tags)
	if err == nil && itemErr == nil {
		_, err = r.load(r.Parts[0])
	}
	if err != nil {
		return r.fault(l.Name, 0, err)
	}
	return itemErr
}

func appendItemPaths(paths []string, fields []*describe.Field) []string {
	for _, f := range fields {
		if f.Type == types.DataStructItem {
			paths = append(paths, f.Path())
		}
		paths = appendItemPaths(paths, f.Fields)
	}
	return paths
}

func appendPaths(paths []string, fields []*describe.Field) []string {
	for _, f := range fields {
		paths = append(paths, f.Path())
	}
	return paths
}

// embedded reads the item at r.at, and adds it to the parts.
func (r *reader) embedded(e *embedding, part Part, preferOld bool) error {
	start, sent := r.at, r.rest()
	body := append(make([]byte, e.cut), sent[:min(len(sent), maxItem-e.cut)]...)
	body[0] = 1
	if e.first != firstKept && len(sent) > 0 {
		if e.first == firstCount {
			part.Count = sent[0]
		}
		body[e.cut] = 0
	}
	doubled := e.doubles && len(body) > doubledMarkAt && body[doubledMarkAt] == doubledItem
	if doubled {
		body[doubledMarkAt] = 0
	}

	if e.flag != "" {
		part.Flags = []string{e.flag}
	}
	item := r.pickEmbedded(Part{Struct: e.name, Body: body, Flags: part.Flags}, preferOld)
	if item.err == nil && item.size <= max(e.cut, doubledMarkAt) {
		item.err = fmt.Errorf("its %d bytes are too few to hold %s", item.size, examineHeader)
	}
	part.Struct, part.Body = item.shown(), body
	if item.err == nil {
		part.Body = bytes.Clone(body[:item.size])
	}
	if part.Struct != "" {
		r.Parts = append(r.Parts, part)
	}
	if item.err != nil {
		return r.fault(item.title(), start, item.failure())
	}
	r.at += item.size - e.cut
	if !doubled {
		return nil
	}
	return r.secondCopy(part)
}

// secondCopy reads the second copy of an embedded item. It has the last byte, which is forced to zero in the first.
func (r *reader) secondCopy(item Part) error {
	title, start, first := "second copy of "+item.Struct, r.at, item.Body[doubledMarkAt+1:]
	second, err := r.take(title, len(first))
	if err != nil || bytes.Equal(first, second) {
		return err
	}
	last := len(first) - 1
	if forced := first[last]; bytes.Equal(first[:last], second[:last]) {
		first[last] = second[last]
		// That byte may be a count, which must not announce more.
		if size, err := r.measure(item); err == nil && size == len(item.Body) {
			return nil
		}
		first[last] = forced
	}
	return r.fault(title, start, fmt.Errorf("%w: it differs from the first", eq2.ErrCorrupt))
}

// pickEmbedded returns the reading of an item that other bytes follow. Its type picks the struct, unless the part names one.
func (c *connection) pickEmbedded(part Part, preferOld bool) (item itemReading) {
	if part.Struct != "" {
		item.name = part.Struct
		item.size, item.err = c.measure(part)
		return item
	}
	item = c.readItem(part.Body, ownItems, c.client)
	if item.failure() != nil || preferOld {
		if old, ok := c.readOldItem(part.Body); ok {
			return old
		}
	}
	return item
}
