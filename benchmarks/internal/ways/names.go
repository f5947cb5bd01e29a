package ways

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// fresh does the work that the C++ was timed on. It is the only way that adds the envelope.
func fresh(w *workload.Workload) Way {
	return Way{Fresh, func() (Runner, error) {
		calls, gets := w.Calls(), namedGets(w)
		sb, name, client := w.Builder, w.Struct, w.Client
		return Runner{
			Encode: func(n int) (out []byte, err error) {
				for ; n > 0 && err == nil; n-- {
					var p *packet.PacketStruct
					p, err = sb.GetStruct(name, client)
					if err != nil {
						break
					}
					workload.Run(p, calls)
					if w.Enveloped {
						out, err = eq2.Serialize(p, workload.InnerOpcode)
					} else {
						out, err = p.Serialize()
					}
				}
				return out, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					var p *packet.PacketStruct
					p, err = sb.GetStruct(name, client)
					if err == nil {
						err = readByName(p, w.Wire, gets)
					}
				}
				return err
			},
			Got: func(i int) any { return gets[i].value() },
		}, nil
	}}
}

// released is reused, except that each packet has an instance from the builder and hands it back.
func released(w *workload.Workload) Way {
	return Way{Released, func() (Runner, error) {
		calls, gets := w.Calls(), namedGets(w)
		sb, name, client := w.Builder, w.Struct, w.Client
		var buf []byte
		return Runner{
			Encode: func(n int) (_ []byte, err error) {
				for ; n > 0 && err == nil; n-- {
					var p *packet.PacketStruct
					p, err = sb.GetStruct(name, client)
					if err == nil {
						workload.Run(p, calls)
						buf, err = p.AppendTo(buf[:0])
						p.Release()
					}
				}
				return buf, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					var p *packet.PacketStruct
					p, err = sb.GetStruct(name, client)
					if err == nil {
						err = readByName(p, w.Wire, gets)
						p.Release()
					}
				}
				return err
			},
			Got: func(i int) any { return gets[i].value() },
		}, nil
	}}
}

func reused(w *workload.Workload) Way {
	return Way{Reused, func() (Runner, error) {
		p, err := w.Instance()
		calls, gets := w.Calls(), namedGets(w)
		var buf []byte
		return Runner{
			Encode: func(n int) (_ []byte, err error) {
				for ; n > 0 && err == nil; n-- {
					p.Reset()
					workload.Run(p, calls)
					buf, err = p.AppendTo(buf[:0])
				}
				return buf, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					err = readByName(p, w.Wire, gets)
				}
				return err
			},
			Got: func(i int) any { return gets[i].value() },
		}, err
	}}
}

// cell holds a value of a field's type, without an allocation.
type cell struct {
	typ  types.DataType
	bits uint64
	text string
}

func (c *cell) value() any {
	switch {
	case c.typ.IsString():
		return c.text
	case c.typ.IsFloat():
		return math.Float32frombits(uint32(c.bits))
	case c.typ.IsSigned():
		return int64(c.bits)
	}
	return c.bits
}

func widen[T uint8 | uint16 | uint32 | int8 | int16 | int32 | int64](v T, err error) (uint64, error) {
	return uint64(v), err
}

func floatBits(v float32, err error) (uint64, error) { return uint64(math.Float32bits(v)), err }

type namedGet struct {
	name string
	cell
}

func namedGets(w *workload.Workload) []namedGet {
	gets := make([]namedGet, len(w.Gets))
	for i, g := range w.Gets {
		gets[i] = namedGet{g.Name, cell{typ: g.Type}}
	}
	return gets
}

func readByName(p *packet.PacketStruct, wire []byte, gets []namedGet) error {
	err := p.LoadPacketData(wire)
	for i := 0; i < len(gets) && err == nil; i++ {
		switch g := &gets[i]; g.typ {
		case types.DataStructInt8:
			g.bits, err = widen(p.GetUint8ByName(g.name))
		case types.DataStructInt16:
			g.bits, err = widen(p.GetUint16ByName(g.name))
		case types.DataStructInt32:
			g.bits, err = widen(p.GetUint32ByName(g.name))
		case types.DataStructInt64:
			g.bits, err = p.GetUint64ByName(g.name)
		case types.DataStructSInt8:
			g.bits, err = widen(p.GetInt8ByName(g.name))
		case types.DataStructSInt16:
			g.bits, err = widen(p.GetInt16ByName(g.name))
		case types.DataStructSInt32:
			g.bits, err = widen(p.GetInt32ByName(g.name))
		case types.DataStructSInt64:
			g.bits, err = widen(p.GetInt64ByName(g.name))
		case types.DataStructFloat:
			g.bits, err = floatBits(p.GetFloat32ByName(g.name))
		default:
			g.text, err = p.GetStringByName(g.name)
		}
	}
	return err
}
