package mmosg

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/types"
)

type manifest struct {
	Application string `json:"application_name"`
	Incoming    table  `json:"incoming_protocol"`
	Outgoing    table  `json:"outgoing_protocol"`
}

type table struct {
	Protocol   string      `json:"protocol"`
	Operations []operation `json:"operations"`
}

type operation struct {
	Name   string   `json:"name"`
	Opcode uint32   `json:"opcode"`
	Args   []string `json:"args"`
}

// Manifest returns the JSON that a client fetches from /manifest to learn the name,
// opcode and argument types of each message. It describes the newest definitions
// that sb has now, so a message added to the XML needs no Go. It is an error if a
// message has a field that clients have no type for.
func Manifest(sb *builder.StructBuilder) ([]byte, error) {
	if sb == nil {
		return nil, errors.New("mmosg: the builder is nil")
	}
	protocol := sb.LoadedProtocol()
	if protocol == nil {
		return nil, errors.New(`mmosg: no protocol is loaded; load builder.Protocol("mmosg")`)
	}
	incoming, err := operations(sb, types.ToServer)
	if err != nil {
		return nil, err
	}
	outgoing, err := operations(sb, types.ToClient)
	if err != nil {
		return nil, err
	}
	return json.Marshal(manifest{protocol.Name, table{"ClientToServer", incoming}, table{"ServerToClient", outgoing}})
}

func operations(sb *builder.StructBuilder, direction types.Direction) ([]operation, error) {
	list := []operation{}
	for _, name := range slices.Sorted(slices.Values(sb.StructNames())) {
		v, err := sb.Variant(name, types.Latest)
		if err != nil {
			return nil, err
		}
		if !v.Framing.HasOpcode() || v.Framing.ByNameOnly || !v.Framing.Direction.Matches(direction) {
			continue
		}
		l, err := sb.Layout(name, types.Latest)
		if err != nil {
			return nil, err
		}
		args, err := appendArgs([]string{}, l.Fields)
		if err != nil {
			return nil, textfile.OneLine(fmt.Errorf("%s:%d: the manifest cannot describe %s: %w", l.File, l.Line, name, err))
		}
		list = append(list, operation{cmp.Or(l.OpcodeName, name), l.Framing.Opcode, args})
	}
	slices.SortStableFunc(list, func(a, b operation) int { return cmp.Compare(a.Opcode, b.Opcode) })
	return list, nil
}

func appendArgs(args []string, fields []*describe.Field) (_ []string, err error) {
	for _, f := range fields {
		switch {
		case f.Key == "" && (f.Name == "(opcode)" || f.Name == "(length)"):
		case f.Condition != "", f.Key == "" && (f.Name == "(group)" || f.Name == "(zlib)"):
			return nil, errors.New("clients know no conditions or blocks")
		case f.Type == types.DataStructSubstruct:
			args, err = appendArgs(args, f.Fields)
			if err != nil {
				return nil, err
			}
		case argType(f) == "":
			return nil, fmt.Errorf("clients have no type for its field %s", f.Path())
		default:
			args = append(args, slices.Repeat([]string{argType(f)}, f.Elements)...)
		}
	}
	return args, nil
}

var numberTypes = map[types.DataType]string{
	types.DataStructBool: "bool", types.DataStructInt8: "u8", types.DataStructInt16: "u16",
	types.DataStructInt32: "u32", types.DataStructSInt32: "i32", types.DataStructFloat: "f32",
}

// argType returns what clients call the type of a field, or "" if they cannot read it.
func argType(f *describe.Field) string {
	switch {
	case f.Type.IsString() && f.Text == buffer.Text{Encoding: buffer.UTF8, Prefix: 2, Order: buffer.BigEndian}:
		return "String"
	case f.BitSize != describe.Unknown && f.Bits == 0 && (f.Order == buffer.BigEndian || f.Type.Width() == 1):
		return numberTypes[f.Type]
	}
	return ""
}
