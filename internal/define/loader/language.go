package loader

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// attr is an attribute of any element.
type attr uint8

const (
	aElementName attr = iota
	aType
	aSize
	aSubstruct
	aArraySizeVariable
	aMaxArraySize
	aDefaultByteValue
	aOversizedValue
	aOversizedByte
	aType2
	aIfVariableSet
	aIfVariableNotSet
	aIfVariableEquals
	aIfVariableNotEquals
	aIfFlagSet
	aIfFlagNotSet
	aOptional
	aInclude
	aArraySize
	aUntil
	aIf
	aIfSet
	aIfNotSet
	aIfEquals
	aIfNotEquals
	aDefault
	aValue
	aPrefix
	aCounts
	aTerminated
	aBits
	aEncoding
	aLength
	aByteOrder
	aName
	aClientVersion
	aOpcodeName
	aOpcodeType
	aOpcode
	aDirection
	aSubcommand
	aDispatch
	aOpensUnless
	aSymbol
	attrCount
)

var attrNames = [attrCount]string{
	"ElementName", "Type", "Size", "Substruct", "ArraySizeVariable", "MaxArraySize", "DefaultByteValue",
	"OversizedValue", "OversizedByte", "Type2", "IfVariableSet", "IfVariableNotSet", "IfVariableEquals",
	"IfVariableNotEquals", "IfFlagSet", "IfFlagNotSet", "Optional", "Include", "ArraySize", "Until",
	"If", "IfSet", "IfNotSet", "IfEquals", "IfNotEquals", "Default", "Value", "Prefix", "Counts",
	"Terminated", "Bits", "Encoding", "Length", "ByteOrder", "Name", "ClientVersion", "OpcodeName",
	"OpcodeType", "Opcode", "Direction", "Subcommand", "Dispatch", "OpensUnless", "Symbol",
}

func (a attr) String() string { return attrNames[a] }

// attrSet has one bit for each attribute.
type attrSet uint64

func setOf(attrs ...attr) (s attrSet) {
	for _, a := range attrs {
		s |= 1 << a
	}
	return s
}

func (s attrSet) all(yield func(attr) bool) {
	for s != 0 && yield(attr(bits.TrailingZeros64(uint64(s)))) {
		s &= s - 1
	}
}

func (s attrSet) names(yield func(string) bool) {
	s.all(func(a attr) bool { return yield(a.String()) })
}

// shape hashes a name that is not empty, alike in every letter case.
func shape(name string) uint8 { return uint8(len(name)<<5) | name[0]&31 }

// attrsByShape leaves a lookup one or two names to compare.
var attrsByShape = func() (sets [256]attrSet) {
	for a, name := range attrNames {
		sets[shape(name)] |= 1 << a
	}
	return sets
}()

// find returns the attribute of a name, in any letter case.
func (s attrSet) find(name string) (attr, bool) {
	for a := range (s & attrsByShape[shape(name)]).all {
		if sameWord(attrNames[a], name) {
			return a, true
		}
	}
	return 0, false
}

// sameWord is [strings.EqualFold] for a word of the language, which is ASCII and not empty.
func sameWord(word, text string) bool {
	return len(word) == len(text) && word[0]|0x20 == text[0]|0x20 && (word == text || strings.EqualFold(word, text))
}

// annotations are attributes for the reader alone. Any element may have them.
var annotations = []string{"Comment", "Version", "Type2Criteria", "Criteria"}

// element is a kind of element.
type element uint8

const (
	eFile element = iota // stands above the top-level elements
	eEmulator
	eProtocol
	eOverlay
	eStruct
	eData
	eFrame
	eHuffman
	eCode
	eComment // allowed anywhere, with any content
)

var elements = [...]struct {
	name     string
	attrs    attrSet
	children []element
}{
	eFile:     {"", 0, []element{eStruct, eEmulator, eProtocol, eOverlay}},
	eEmulator: {"EQ2Emulator", 0, []element{eStruct}},
	eProtocol: {"Protocol", setOf(aName, aByteOrder, aEncoding, aOpcode, aLength), []element{eStruct, eFrame, eHuffman}},
	eOverlay:  {"Overlay", 0, []element{eStruct, eFrame, eHuffman}},
	eStruct:   {"Struct", 1<<aSymbol - 1<<aLength, []element{eData}},
	eData:     {"Data", 1<<aName - 1, []element{eData}},
	eFrame:    {"Frame", setOf(aOpcode, aLength, aClientVersion), nil},
	eHuffman:  {"Huffman", 0, []element{eCode}},
	eCode:     {"Code", setOf(aSymbol, aBits), nil},
	eComment:  {"Comment", 0, nil},
}

func (e element) String() string { return elements[e].name }

// findElement returns the element of a name, in any letter case, or eFile.
func findElement(name string) element {
	if name == "Data" {
		return eData
	}
	for e := eEmulator; e <= eComment; e++ {
		if sameWord(elements[e].name, name) {
			return e
		}
	}
	return eFile
}

func (e element) childNames(yield func(string) bool) {
	for _, child := range elements[e].children {
		if !yield(child.String()) {
			return
		}
	}
	yield(eComment.String())
}

// word is one value of an attribute that takes a few.
type word[T any] struct {
	name  string
	value T
}

type words[T any] []word[T]

func (w words[T]) find(name string) (value T, ok bool) {
	i := slices.IndexFunc(w, func(w word[T]) bool { return sameWord(w.name, name) })
	if i < 0 {
		return value, false
	}
	return w[i].value, true
}

func (w words[T]) names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, word := range w {
			if !yield(word.name) {
				return
			}
		}
	}
}

// named lists values under the names that they print as.
func named[T interface{ String() string }](values ...T) (w words[T]) {
	for _, v := range values {
		w = append(w, word[T]{v.String(), v})
	}
	return w
}

var (
	byteOrders = words[buffer.ByteOrder]{{"little", buffer.LittleEndian}, {"big", buffer.BigEndian}}
	widths     = words[int]{{"u8", 1}, {"u16", 2}, {"u32", 4}}
	countUnits = words[bool]{{"bytes", false}, {"units", true}}
	truths     = words[bool]{{"true", true}, {"false", false}}
	directions = named(types.ToServer, types.ToClient, types.Both)
	encodings  = named(buffer.Raw, buffer.ASCII, buffer.Latin1, buffer.Windows1252, buffer.UTF8, buffer.UTF16BE, buffer.UTF16LE)
)

// typeNames holds the names that must match in full.
var typeNames = append(named(
	types.DataStructInt8, types.DataStructInt16, types.DataStructInt32, types.DataStructInt64,
	types.DataStructFloat, types.DataStructArray, types.DataStructSInt8, types.DataStructSInt16,
	types.DataStructSInt32, types.DataStructSInt64, types.DataStructChar, types.DataStructBool,
	types.DataStructDouble, types.DataStructColor, types.DataStructEquipment, types.DataStructItem,
	types.DataStructString8, types.DataStructString16, types.DataStructString32, types.DataStructText,
	types.DataStructBytes, types.DataStructPad, types.DataStructAlign, types.DataStructGroup, types.DataStructZlib,
), words[types.DataType]{
	{"EQ2_8Bit_String", types.DataStructString8}, {"EQ2_16Bit_String", types.DataStructString16},
	{"EQ2_32Bit_String", types.DataStructString32}, {"EQ2_Color", types.DataStructColor},
	{"EQ2_EquipmentItem", types.DataStructEquipment}, {"EQ2_Item", types.DataStructItem},
	{"Array", types.DataStructArray},
	{"u8", types.DataStructInt8}, {"u16", types.DataStructInt16}, {"u32", types.DataStructInt32}, {"u64", types.DataStructInt64},
	{"i8", types.DataStructSInt8}, {"i16", types.DataStructSInt16}, {"i32", types.DataStructSInt32}, {"i64", types.DataStructSInt64},
	{"f32", types.DataStructFloat}, {"f64", types.DataStructDouble},
}...)

// typePrefixes holds the starts by which the emulator recognises a type.
var typePrefixes = append(named(
	types.DataStructInt8, types.DataStructInt16, types.DataStructInt32, types.DataStructInt64,
	types.DataStructSInt8, types.DataStructSInt16, types.DataStructSInt32, types.DataStructSInt64, types.DataStructArray,
), words[types.DataType]{
	{"EQ2_8", types.DataStructString8}, {"EQ2_16", types.DataStructString16}, {"EQ2_32", types.DataStructString32},
	{"EQ2_C", types.DataStructColor}, {"EQ2_E", types.DataStructEquipment}, {"EQ2_I", types.DataStructItem},
}...)

// usualTypes is a short cut for the names of typeNames in their own letter case.
var usualTypes = func() map[string]types.DataType {
	m := map[string]types.DataType{}
	for _, w := range typeNames {
		m[w.name] = w.value
	}
	return m
}()

// findType returns the type of a name, or DataStructNone, and the end of the name
// that played no part in the choice.
func findType(name string) (t types.DataType, rest string) {
	if t, ok := usualTypes[name]; ok {
		return t, ""
	}
	if t, ok := typeNames.find(name); ok {
		return t, ""
	}
	for _, p := range typePrefixes {
		if n := len(p.name); len(name) >= n && sameWord(p.name, name[:n]) {
			return p.value, name[n:]
		}
	}
	return types.DataStructNone, ""
}
