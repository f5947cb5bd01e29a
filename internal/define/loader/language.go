package loader

import (
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/construct"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The attributes that the loader reads itself. Each construct has its own.
var (
	aElementName         = attr.NewOfData("ElementName", "")
	aType                = attr.NewOfData("Type", "an Include has no type of its own")
	aSubstruct           = attr.NewOfData("Substruct", "")
	aInclude             = attr.NewOfData("Include", "")
	aOptional            = attr.NewOfData("Optional", "")
	aIfVariableSet       = attr.NewOfData("IfVariableSet", "")
	aIfVariableNotSet    = attr.NewOfData("IfVariableNotSet", "")
	aIfVariableEquals    = attr.NewOfData("IfVariableEquals", "")
	aIfVariableNotEquals = attr.NewOfData("IfVariableNotEquals", "")
	aIfFlagSet           = attr.NewOfData("IfFlagSet", "")
	aIfFlagNotSet        = attr.NewOfData("IfFlagNotSet", "")
	aIf                  = attr.NewOfData("If", "")
	aIfSet               = attr.NewOfData("IfSet", "")
	aIfNotSet            = attr.NewOfData("IfNotSet", "")
	aIfEquals            = attr.NewOfData("IfEquals", "")
	aIfNotEquals         = attr.NewOfData("IfNotEquals", "")
	aByClient            = attr.NewOfData("ByClient", "it needs a Substruct or an Include")
	aSubcommand          = attr.NewOfData("Subcommand", "it needs a field that stands directly in a struct with an Opcode")

	aName          = attr.New("Name", "")
	aClientVersion = attr.New("ClientVersion", "")
	aOpcodeName    = attr.New("OpcodeName", "")
	aOpcodeType    = attr.New("OpcodeType", "")
	aOpcode        = attr.New("Opcode", "")
	aDirection     = attr.New("Direction", "")
	aDispatch      = attr.New("Dispatch", "it needs an Opcode")
	aOpensUnless   = attr.New("OpensUnless", "")
	aSymbol        = attr.New("Symbol", "")
	aState         = attr.New("State", "it needs an Opcode or OpensUnless")
	aStates        = attr.New("States", "")
	aVersions      = attr.New("Versions", "")
	aExact         = attr.New("Exact", "")
	aOn            = attr.New("On", "")
	aIs            = attr.New("Is", "")
	aMask          = attr.New("Mask", "it needs Flags around it")

	aLength, aByteOrder, aEncoding, aBits = construct.Length, construct.ByteOrder, construct.Encoding, construct.Bits
	aBitOrder, aCounts                    = construct.BitOrder, construct.Counts
)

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
	eSwitch
	eCase
	eDefault
	eEnum
	eFlags
	eValue
	eHeader
	eOpcode
	eLength
	eComment // allowed anywhere, with any content
)

// fieldElements lists the elements that make fields.
var fieldElements = []element{eData, eSwitch}

var elements = [...]struct {
	name     string
	attrs    attr.Set
	children []element
}{
	eFile:     {"", 0, []element{eStruct, eEnum, eFlags, eEmulator, eProtocol, eOverlay}},
	eEmulator: {"EQ2Emulator", 0, []element{eStruct, eEnum, eFlags}},
	eProtocol: {"Protocol", attr.SetOf(aName, aByteOrder, aBitOrder, aEncoding, aOpcode, aLength, aStates, aVersions), []element{eStruct, eEnum, eFlags, eHeader, eFrame, eHuffman}},
	eOverlay:  {"Overlay", 0, []element{eStruct, eEnum, eFlags, eFrame, eHuffman}},
	eStruct:   {"Struct", attr.SetOf(aName, aClientVersion, aOpcodeName, aOpcodeType, aByteOrder, aBitOrder, aOpcode, aSubcommand, aDirection, aState, aLength, aDispatch, aOpensUnless), fieldElements},
	eData:     {"Data", 0, fieldElements},
	eSwitch:   {"Switch", attr.SetOf(aOn, aIf), []element{eCase, eDefault}},
	eCase:     {"Case", attr.SetOf(aIs), fieldElements},
	eDefault:  {"Default", 0, fieldElements},
	eEnum:     {"Enum", attr.SetOf(aName), []element{eValue}},
	eFlags:    {"Flags", attr.SetOf(aName), []element{eValue}},
	eValue:    {"Value", attr.SetOf(aName, aIs, aMask), nil},
	eHeader:   {"Header", attr.SetOf(aDirection), []element{eOpcode, eLength, eData}},
	eOpcode:   {"Opcode", attr.SetOf(aType, aByteOrder), nil},
	eLength:   {"Length", attr.SetOf(aType, aByteOrder, aCounts, aExact), nil},
	eFrame:    {"Frame", attr.SetOf(aOpcode, aLength, aClientVersion), nil},
	eHuffman:  {"Huffman", 0, []element{eCode}},
	eCode:     {"Code", attr.SetOf(aSymbol, aBits), nil},
	eComment:  {"Comment", 0, nil},
}

// attributes returns those that the element can have.
func (e element) attributes() attr.Set {
	if e == eData {
		return attr.OfData
	}
	return elements[e].attrs
}

func (e element) String() string { return elements[e].name }

// findElement returns the element of a name, in any letter case, or eFile.
func findElement(name string) element {
	if name == "Data" {
		return eData
	}
	for e := eEmulator; e <= eComment; e++ {
		if attr.SameWord(elements[e].name, name) {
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

var (
	directions    = attr.Named(types.ToServer, types.ToClient, types.Both)
	versionWidths = attr.Words[bool]{{Name: "wrapping", Value: false}, {Name: "wide", Value: true}}
)

// typeNames holds the names that must match in full.
var typeNames = func() (names attr.Words[types.DataType]) {
	for t := range construct.Types {
		for _, name := range append([]string{t.String()}, construct.Of(t).Spellings...) {
			names = append(names, attr.Word[types.DataType]{Name: name, Value: t})
		}
	}
	return names
}()

// typePrefixes holds the starts by which the emulator recognises a type.
var typePrefixes = append(attr.Named(
	types.DataStructInt8, types.DataStructInt16, types.DataStructInt32, types.DataStructInt64,
	types.DataStructSInt8, types.DataStructSInt16, types.DataStructSInt32, types.DataStructSInt64, types.DataStructArray,
), attr.Words[types.DataType]{
	{Name: "EQ2_8", Value: types.DataStructString8}, {Name: "EQ2_16", Value: types.DataStructString16}, {Name: "EQ2_32", Value: types.DataStructString32},
	{Name: "EQ2_C", Value: types.DataStructColor}, {Name: "EQ2_E", Value: types.DataStructEquipment}, {Name: "EQ2_I", Value: types.DataStructItem},
}...)

// usualTypes is a fast path for the names of typeNames in their own letter case.
var usualTypes = func() map[string]types.DataType {
	m := map[string]types.DataType{}
	for _, w := range typeNames {
		m[w.Name] = w.Value
	}
	return m
}()

// findType returns the type of a name, or DataStructNone, and the end of the name
// that played no part in the choice.
func findType(name string) (t types.DataType, rest string) {
	if t, ok := usualTypes[name]; ok {
		return t, ""
	}
	if t, ok := typeNames.Find(name); ok {
		return t, ""
	}
	for _, p := range typePrefixes {
		if n := len(p.Name); len(name) >= n && attr.SameWord(p.Name, name[:n]) {
			return p.Value, name[n:]
		}
	}
	return types.DataStructNone, ""
}

// isUsualSpelling reports whether the name of a type, though only its start was matched, plainly means that type.
func isUsualSpelling(name string, t types.DataType) bool {
	plain := strings.NewReplacer("_t", "", "_", "", "colour", "color")
	return slices.ContainsFunc(typeNames, func(w attr.Word[types.DataType]) bool {
		return w.Value == t && plain.Replace(strings.ToLower(w.Name)) == plain.Replace(strings.ToLower(name))
	})
}
