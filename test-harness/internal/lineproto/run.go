package lineproto

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Run runs a case on a fresh instance.
func Run(sb *builder.StructBuilder, c *Case) Result {
	result := Result{ID: c.ID, Got: []string{}}
	var p *packet.PacketStruct
	var err error
	if c.Struct != "" {
		p, err = sb.GetStruct(c.Struct, c.Version)
	}
	for i := 0; err == nil && i < len(c.Ops); i++ {
		var got []string
		got, err = Apply(p, c.Ops[i])
		if err != nil {
			err = fmt.Errorf("op %d, %s: %w", i+1, c.Ops[i].Name(), err)
		}
		result.Got = append(result.Got, got...)
	}
	if err != nil {
		result.Error = err.Error()
	}
	return result
}

var errUnknownOp = errors.New("unknown op, or one that needs a struct")

// Apply runs one op and returns what it yields. The instance may be nil.
func Apply(p *packet.PacketStruct, op Op) ([]string, error) {
	a := &args{rest: op[min(1, len(op)):]}
	got, err := codec(op.Name(), a)
	if errors.Is(err, errUnknownOp) && p != nil {
		err = change(p, op.Name(), a)
		if errors.Is(err, errUnknownOp) {
			got, err = yield(p, op.Name(), a)
		}
	}
	if err == nil && len(a.rest) > 0 {
		a.fail(errors.New("too many arguments"))
	}
	if a.err != nil {
		err = a.err
	}
	if err != nil {
		return nil, err
	}
	return got, nil
}

// change runs the ops that yield nothing. Go evaluates the arguments left to right.
func change(p *packet.PacketStruct, op string, a *args) error {
	switch op {
	case "set":
		return p.SetDataByName(a.text(), a.value(), a.number())
	case "set_type2":
		return p.SetType2DataByName(a.text(), a.value(), a.number())
	case "set_array":
		return p.SetArrayDataByName(a.text(), a.value(), a.number(), a.number())
	case "set_array_type2":
		return p.SetArrayType2DataByName(a.text(), a.value(), a.number(), a.number())
	case "set_subarray":
		return p.SetSubArrayDataByName(a.text(), a.value(), a.number(), a.number(), a.number())
	case "set_substruct":
		return p.SetSubstructDataByName(a.text(), a.text(), a.value(), a.number(), a.number())
	case "set_substruct_array":
		return p.SetSubstructArrayDataByName(a.text(), a.text(), a.value(), a.number(), a.number())
	case "set_substruct_substruct":
		return p.SetSubstructSubstructDataByName(a.text(), a.text(), a.text(), a.value(), a.number(), a.number(), a.number())
	case "length":
		return p.SetArrayLengthByName(a.text(), a.number())
	case "length_subarray":
		return p.SetSubArrayLengthByName(a.text(), a.number(), a.number())
	case "length_substruct":
		return p.SetSubstructArrayLengthByName(a.text(), a.text(), a.number(), a.number())
	case "color":
		return p.SetColorByName(a.text(), a.color(), a.number())
	case "color_substruct":
		return p.SetSubstructColorByName(a.text(), a.text(), a.color(), a.number(), a.number())
	case "equipment":
		return p.SetEquipmentByName(a.text(), a.equipment(), a.number())
	case "item":
		return p.SetItemByName(a.text(), a.bytes())
	case "item_array":
		return p.SetItemArrayDataByName(a.text(), a.bytes(), a.number())
	case "include":
		return p.SetAddToPacketByName(a.text(), a.truth())
	case "include_array":
		return p.SetArrayAddToPacketByName(a.text(), a.truth(), a.number())
	case "add_type":
		return p.SetAddTypePacketByName(a.text(), a.dataType())
	case "flag":
		p.AddFlag(a.text())
	case "reset":
		p.ResetData()
	default:
		return errUnknownOp
	}
	return nil
}

func yield(p *packet.PacketStruct, op string, a *args) ([]string, error) {
	switch op {
	case "load", "load_float_colors":
		p.SetFloatColors(op == "load_float_colors")
		defer p.SetFloatColors(false)
		err := p.LoadPacketData(a.bytes())
		return []string{strconv.Itoa(p.Consumed())}, err
	case "get":
		got, err := get(p, a.dataType(), a.text(), a.number())
		return []string{got}, err
	case "body":
		return inHex(p.Serialize())
	case "packet":
		return inHex(eq2.Serialize(p, a.short()))
	case "count_packet":
		return inHex(eq2.SerializeCountPacket(p, a.number()))
	case "count_packet_xor":
		tail := a.number()
		return withState(a.bytes(), func(state []byte) ([]byte, error) { return eq2.SerializeCountPacketXOR(p, tail, state) })
	case "size":
		return []string{strconv.Itoa(p.GetTotalPacketSize())}, nil
	case "version":
		return []string{p.GetVersion().String()}, nil
	}
	return nil, errUnknownOp
}

// codec runs the ops that need no instance.
func codec(op string, a *args) ([]string, error) {
	switch op {
	case "pack":
		return inHex(eq2.Pack(a.bytes(), types.Version(a.short()), a.truth()), nil)
	case "unpack":
		return inHex(eq2.Unpack(a.bytes(), a.number(), a.truth()))
	case "xor_encode", "xor_decode":
		data, xor := a.bytes(), eq2.XOREncode
		if op == "xor_decode" {
			xor = eq2.XORDecode
		}
		return withState(a.bytes(), func(state []byte) ([]byte, error) { return xor(data, state) })
	}
	return nil, errUnknownOp
}

func inHex(b []byte, err error) ([]string, error) { return []string{hex.EncodeToString(b)}, err }

func withState(state []byte, run func([]byte) ([]byte, error)) ([]string, error) {
	got, err := inHex(run(state))
	return append(got, hex.EncodeToString(state)), err
}

func get(p *packet.PacketStruct, t types.DataType, name string, index int) (string, error) {
	switch {
	case t.IsSigned():
		v, err := p.GetInt64ByName(name, index)
		return fmt.Sprintf("i:%d", v), err
	case t == types.DataStructFloat:
		v, err := p.GetFloat32ByName(name, index)
		return fmt.Sprintf("f:%08x", math.Float32bits(v)), err
	case t == types.DataStructDouble:
		v, err := p.GetFloat64ByName(name, index)
		return fmt.Sprintf("d:%016x", math.Float64bits(v)), err
	case t.IsString():
		v, err := p.GetStringByName(name, index)
		return fmt.Sprintf("s:%x", v), err
	case t == types.DataStructColor:
		c, err := p.GetColorByName(name, index)
		return colorHex(c), err
	case t == types.DataStructEquipment:
		e, err := p.GetEquipmentByName(name, index)
		return hex.EncodeToString([]byte{byte(e.Model), byte(e.Model >> 8)}) + colorHex(e.Color) + colorHex(e.Highlight), err
	}
	v, err := p.GetUint64ByName(name, index)
	return fmt.Sprintf("u:%d", v), err
}

func colorHex(c types.Color) string { return hex.EncodeToString([]byte{c.Red, c.Green, c.Blue}) }
