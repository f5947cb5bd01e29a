package wire

import (
	"bytes"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	examineHeader = "WS_ExamineInfoHeader"
	partialSpell  = "WS_ExaminePartialSpellInfo"
	fullSpell     = "WS_ExamineSpellInfo"

	// doubledItem is the packetsubtype of an item that is sent twice.
	doubledItem = 0x80
	// shortCopyVersion is the version of the definition whose spell has a shorter second copy, which starts at shortCopyStart.
	shortCopyVersion, shortCopyStart = 60114, 21
)

var (
	// hasSubtype holds the clients whose examines are told apart by packetsubtype, and not by packettype.
	hasSubtype = from(562)
	// hasPartialSpell holds the clients that get partialSpell when show_name is 0.
	hasPartialSpell = upTo(373)
)

// lengthForm says what the envelope of an examine states as its length.
type lengthForm uint8

const (
	trueLength  lengthForm = iota
	oneTooLarge            // the true length plus 1
	asIfDoubled            // the rule of eq2.Wrap
)

// examineRule is one kind of examine.
type examineRule struct {
	clients clients
	value   uint64 // of packettype or packetsubtype
	name    string // the struct; empty for an item
	// copyStart, unless 0, is the offset from which the body is sent again.
	copyStart int
	length    lengthForm
}

var examineRules = []examineRule{
	{upTo(561), 0, "", 0, trueLength},
	{upTo(561), 1, "WS_ExamineEffectInfo", 0, trueLength},
	{upTo(561), 2, "WS_ExamineRecipeInfo", 0, trueLength},
	{upTo(561), 3, fullSpell, 0, trueLength},

	{hasSubtype, 0x00, "", 0, trueLength},
	{hasSubtype, doubledItem, "", 6, trueLength},
	{hasSubtype, 0x02, "WS_ExamineRecipeInfo", 0, asIfDoubled},
	{hasSubtype, 0x81, "WS_ExamineSpecialSpellInfo", 7, oneTooLarge},
	{hasSubtype, 0x83, fullSpell, 7, oneTooLarge},
}

// findExamine returns the rule for the value in an examine's header.
func (c *connection) findExamine(value uint64) (examineRule, bool) {
	i := slices.IndexFunc(examineRules, func(e examineRule) bool { return e.value == value && e.clients.has(c.client) })
	if i < 0 {
		return examineRule{}, false
	}
	e := examineRules[i]
	if e.length == oneTooLarge && c.versionOf(e.name) == shortCopyVersion {
		e.copyStart = shortCopyStart
	}
	return e, true
}

// versionOf returns the version of the client's definition of a struct, or 0 if it has none.
func (c *connection) versionOf(name string) types.Version {
	version, _ := c.config.Builder.GetVersion(name, c.client)
	return version
}

// examineOf returns the rule of an examine whose body is s.body.
func (s *Sender) examineOf(name string) (examineRule, error) {
	isItem := isItemStruct(name)
	isSpell := slices.ContainsFunc(examineRules, func(e examineRule) bool { return e.name == name && e.copyStart > 0 })
	if !hasSubtype.has(s.client) || !isItem && !isSpell {
		return examineRule{length: asIfDoubled}, nil
	}
	l, err := s.config.Builder.Layout(name, s.client)
	if err != nil {
		return examineRule{}, err
	}
	value, err := numberIn(s.body, l, "packetsubtype")
	if err != nil {
		return examineRule{}, err
	}
	e, ok := s.findExamine(value)
	if !ok || isItem && e.name != "" || isSpell && e.name != name {
		return e, fmt.Errorf("its packetsubtype is 0x%02x, by which the client would read another struct", value)
	}
	_, err = take(s.body, 0, e.copyStart)
	return e, err
}

func (s *Sender) appendExamine(dst []byte, to address, p eq2.Packet) ([]byte, error) {
	e, err := s.examineOf(p.Name())
	if err != nil {
		return nil, err
	}
	if e.copyStart > 0 {
		s.body = append(s.body, s.body[e.copyStart:]...)
	}
	switch e.length {
	case asIfDoubled:
		return eq2.AppendWrap(dst, s.body, p.GetOpcodeType(), to.inner, s.client), nil
	case oneTooLarge: // The envelope counts a byte that is then taken off again.
		s.body = append(s.body, 0)
		dst = s.wrap(dst, to, s.body)
		return dst[:len(dst)-1], nil
	default:
		return s.wrap(dst, to, s.body), nil
	}
}

func (r *reader) examine() error {
	field := "packettype"
	if hasSubtype.has(r.client) {
		field = "packetsubtype"
	}
	header, err := r.load(Part{Struct: examineHeader, Body: r.data})
	if err != nil {
		return r.fault(examineHeader, 0, err)
	}
	value, err := header.GetUint64ByName(field)
	if err != nil {
		return r.fault(examineHeader, 0, err)
	}
	e, ok := r.findExamine(value)
	if !ok {
		return r.otherExamine(fmt.Errorf("%w: %s is 0x%02x", ErrUnknownItem, field, value))
	}
	if showName, _ := header.GetUint64ByName("show_name"); showName == 0 && e.name == fullSpell && hasPartialSpell.has(r.client) {
		e.name = partialSpell
	}

	copyErr := r.cutCopy(e.copyStart)
	if e.name != "" {
		_, err = r.plainPart(e.name, true)
	} else {
		err = r.wholeItem()
	}
	if copyErr != nil {
		return copyErr
	}
	return err
}

// cutCopy takes the second copy of a body off r.data, unless start is 0.
func (r *reader) cutCopy(start int) error {
	if start == 0 {
		return nil
	}
	size := min((len(r.data)+start)/2, len(r.data))
	if size < start || !bytes.Equal(r.data[start:size], r.data[size:]) {
		return r.fault("second copy", size, fmt.Errorf("%w: the packet does not end with its own body from byte %d", eq2.ErrCorrupt, start))
	}
	r.data = r.data[:size:size]
	return nil
}

func (r *reader) wholeItem() error {
	item := r.pickItem(r.data)
	if name := item.shown(); name != "" {
		r.Parts = []Part{{Struct: name, Body: r.data}}
	}
	if item.err != nil {
		return r.fault(item.title(), 0, item.failure())
	}
	return nil
}

// otherExamine reads an examine that the table lacks, such as an advancement, as whichever struct
// of its opcode fits exactly. Items are left out, because their header always tells them.
func (r *reader) otherExamine(unknown error) error {
	for _, name := range r.Structs(r.config.Builder) {
		if isItemStruct(name) || slices.ContainsFunc(examineRules, func(e examineRule) bool { return e.name == name }) {
			continue
		}
		part := Part{Struct: name, Body: r.data}
		if size, err := r.measure(part); err == nil && size == len(r.data) {
			r.Parts = []Part{part}
			return nil
		}
	}
	return r.fault(examineHeader, 0, unknown)
}
