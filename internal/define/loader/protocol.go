package loader

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/huffman"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	maxFrame  = 16 << 20 // the greatest fixed length of a frame
	maxStates = 64
)

// rootState is the open Protocol or Overlay.
type rootState struct {
	inProtocol bool
	// header is the open Header element.
	header headerState
	// The maps are nil outside an Overlay.
	replacedStructs map[string]bool
	replacedFrames  map[uint32]bool
}

// startProtocol declares the protocol, or continues it. A continuation need not
// repeat the settings, but cannot change them.
func (l *loader) startProtocol() {
	l.defines, l.root = true, rootState{inProtocol: true}
	l.require(aName)
	old, p := l.draft.Protocol, schema.Protocol{Encoding: buffer.UTF8}
	if old != nil {
		p = *old
	}
	p.Name = l.tag.text(aName)
	p.Order = attr.OneOf(l, aByteOrder, attr.ByteOrders, p.Order)
	p.LowBitFirst = attr.OneOf(l, aBitOrder, attr.BitOrders, p.LowBitFirst)
	p.Encoding, p.Charset = l.encoding(aEncoding, p.Encoding, p.Charset)
	if l.tag.has(aStates) {
		p.States = l.names(aStates)
	}
	if len(p.States) > maxStates {
		l.halt(l.tag.line, "the protocol has more States than the limit of %d", maxStates)
	}
	l.readShortHeader(&p)
	isWide := attr.OneOf(l, aVersions, versionWidths, l.draft.Options.WideProtocol)
	switch {
	case old == nil:
		l.draft.Protocol, l.draft.Options.WideProtocol = &p, isWide
	case p.Name != old.Name:
		l.Refuse("protocol-conflict", "a builder holds one protocol, and %v is loaded; use another builder, or <Overlay> to change it", quoted(old.Name))
	case !reflect.DeepEqual(&p, old) || isWide != l.draft.Options.WideProtocol:
		l.Refuse("protocol-conflict", "its ByteOrder, Encoding, Opcode, Length or another setting differs from that of the Protocol loaded before")
	}
}

func (l *loader) startOverlay() {
	l.root = rootState{inProtocol: l.draft.Protocol != nil, replacedStructs: map[string]bool{}, replacedFrames: map[uint32]bool{}}
}

// editProtocol returns the draft's protocol for changing. The first call copies it,
// because the loaded set shares the original.
func (l *loader) editProtocol() *schema.Protocol {
	if !l.ownsProtocol {
		p := *l.draft.Protocol
		p.Lengths = map[uint32][]schema.FrameLength{}
		maps.Copy(p.Lengths, l.draft.Protocol.Lengths)
		l.draft.Protocol, l.ownsProtocol = &p, true
	}
	return l.draft.Protocol
}

// greatestOpcode returns the greatest opcode that the header of a direction holds, for an attribute that needs one.
func (l *loader) greatestOpcode(a attr.Attr, direction types.Direction) (uint64, bool) {
	switch p := l.draft.Protocol; {
	case p == nil:
		l.Refuse("bad-framing", `%v needs a protocol: put this inside <Protocol Name="mine" Opcode="u8">, or load a protocol first`, a)
	case !p.HasOpcode():
		l.Refuse("bad-framing", `%v needs the type of the header's opcode: add Opcode="u8", "u16" or "u32" to the Protocol, or put a Header before this`, a)
	case p.Headers[direction].Parts == nil && direction == types.Both:
		l.Refuse("bad-framing", "the two directions have different headers, so a frame needs a Direction, and there is no length table")
	case p.Headers[direction].Parts == nil:
		l.Refuse("bad-framing", "the protocol has no Header for frames that travel %v", direction)
	default:
		return p.Headers[direction].Opcode().Format().Max(), true
	}
	return 0, false
}

// opcode reads an opcode that fits the header of a direction.
func (l *loader) opcode(a attr.Attr, direction types.Direction) (uint32, bool) {
	most, ok := l.greatestOpcode(a, direction)
	if !ok {
		return 0, false
	}
	n, ok := l.Integer(a, 0, most)
	return uint32(n), ok
}

// isVariable reports whether Length is "variable".
func (l *loader) isVariable(h *schema.Header) bool {
	variable := strings.EqualFold(l.tag.text(aLength), "variable")
	if variable && h.Length() == nil {
		l.Refuse("bad-framing", `a variable frame needs the type of the header's length: add Length="u8", "u16" or "u32" to the Protocol`)
	}
	return variable
}

func (l *loader) addFrame() {
	l.defines = true
	if hasOpcode, hasLength := l.require(aOpcode), l.require(aLength); !hasOpcode || !hasLength {
		return
	}
	from, sound := l.version()
	opcode, ok := l.opcode(aOpcode, types.Both)
	if !ok {
		return
	}
	row := schema.FrameLength{From: from, Length: schema.Variable, File: l.file, Line: l.tag.line}
	switch h := &l.draft.Protocol.Headers[types.Both]; {
	case l.isVariable(h):
	case h.AlwaysHasLength():
		l.Refuse("bad-framing", "every frame of this protocol states its length, so it needs no table; leave the Frame out")
	default:
		n, ok := l.Integer(aLength, leastHeader(h), maxFrame)
		row.Length, sound = int(n), sound && ok
	}
	if sound {
		l.insertFrame(opcode, row)
	}
}

func (l *loader) insertFrame(opcode uint32, row schema.FrameLength) {
	lengths := l.editProtocol().Lengths
	if replaced := l.root.replacedFrames; replaced != nil && !replaced[opcode] {
		replaced[opcode] = true
		delete(lengths, opcode)
	}
	rows := lengths[opcode]
	i, taken := slices.BinarySearchFunc(rows, row.From, func(r schema.FrameLength, v types.Version) int { return cmp.Compare(r.From, v) })
	switch {
	case taken:
		l.warn(row.Line, "duplicate-version", "the Frame of opcode 0x%02X and version %v is never chosen: it is first defined at %s",
			opcode, row.From, l.place(rows[i].File, rows[i].Line))
	case len(rows) == maxBreaks:
		l.halt(row.Line, "opcode 0x%02X has more Frames than the limit of %d", opcode, maxBreaks)
	case len(lengths) == maxStructs:
		l.halt(row.Line, "more opcodes have a Frame than the limit of %d", maxStructs)
	default:
		lengths[opcode] = slices.Concat(rows[:i], []schema.FrameLength{row}, rows[i:])
	}
}

// huffmanState is the Huffman element of a file.
type huffmanState struct {
	line   int
	errors int // the load's number of errors when the element started
	codes  [huffman.Symbols]string
}

func (l *loader) startHuffman() bool {
	l.defines = true
	switch p := l.draft.Protocol; {
	case p == nil:
		l.Refuse("bad-huffman", "it needs a protocol: load one first")
	case l.huffman != nil || p.Huffman != nil && l.root.replacedFrames == nil:
		l.warn(l.tag.line, "ignored-element", "a second <Huffman> is ignored; one in the <Overlay> of a later file replaces the first")
	default:
		l.huffman = &huffmanState{line: l.tag.line, errors: l.errors()}
		return true
	}
	return false
}

func (l *loader) addCode() {
	if hasSymbol, hasBits := l.require(aSymbol), l.require(aBits); !hasSymbol || !hasBits {
		return
	}
	symbol, bits := huffman.Flush, l.tag.text(aBits)
	if !strings.EqualFold(l.tag.text(aSymbol), "flush") {
		n, ok := l.Integer(aSymbol, 0, math.MaxUint8)
		symbol = int(n)
		if !ok {
			return
		}
	}
	switch code := &l.huffman.codes[symbol]; {
	case len(bits) > huffman.MaxBits || strings.Trim(bits, "01") != "":
		l.Refuse("bad-huffman", "Bits=%v is not 1 to %d binary digits", quoted(bits), huffman.MaxBits)
	case *code != "":
		l.Refuse("bad-huffman", "Symbol=%v already has a code", quoted(l.tag.peek(aSymbol)))
	default:
		*code = bits
	}
}

func (l *loader) endHuffman() {
	h := l.huffman
	if l.errors() > h.errors {
		return
	}
	if i := slices.Index(h.codes[:], ""); i == huffman.Flush {
		l.fail(h.line, "bad-huffman", `<Huffman> has no Code for Symbol="flush"`)
	} else if i >= 0 {
		l.fail(h.line, "bad-huffman", `<Huffman> has no Code for Symbol="%d"`, i)
	} else if _, err := huffman.New(h.codes[:]); err != nil {
		l.fail(h.line, "bad-huffman", "<Huffman>: %v", err)
	} else {
		l.editProtocol().Huffman = h.codes[:]
	}
}
