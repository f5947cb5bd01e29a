package ways

import (
	"math"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// access is the method that a handle is used with.
type access uint8

const (
	asUint access = iota
	asInt
	asFloat
	asString
	asLength
	asType2
)

type handleCall struct {
	handle packet.Handle
	rows   []int
	access access
	cell
}

func handles(w *workload.Workload) Way {
	return Way{Handles, func() (Runner, error) {
		p, err := w.Instance()
		if err != nil {
			return Runner{}, err
		}
		sets, gets, err := handleCalls(w, p)
		var buf []byte
		return Runner{
			Encode: func(n int) (_ []byte, err error) {
				for ; n > 0 && err == nil; n-- {
					p.Reset()
					setByHandle(p, sets)
					buf, err = p.AppendTo(buf[:0])
				}
				return buf, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					err = readByHandle(p, w.Wire, gets)
				}
				return err
			},
			Got: func(i int) any { return gets[i].value() },
		}, err
	}}
}

// handleCalls resolves one handle for each field, with its rows left open.
func handleCalls(w *workload.Workload, p *packet.PacketStruct) (sets, gets []handleCall, err error) {
	resolved := map[*layout.Field]packet.Handle{}
	call := func(at workload.Place, value any) handleCall {
		if _, ok := resolved[at.Field]; !ok && err == nil {
			resolved[at.Field], err = p.Handle(at.Field.Path(nil))
		}
		c := handleCall{handle: resolved[at.Field], rows: append([]int(nil), at.Rows...)}
		switch v := value.(type) {
		case uint64:
			c.access, c.bits = asUint, v
		case int64:
			c.access, c.bits = asInt, uint64(v)
		case float32:
			c.access, c.bits = asFloat, uint64(math.Float32bits(v))
		case string:
			c.access, c.text = asString, v
		}
		return c
	}
	for _, s := range w.Sets {
		c := call(s.Place, s.Value)
		switch s.Op {
		case workload.SetLength, workload.SetSubLength:
			c.access = asLength
		case workload.SetType2, workload.SetArrayType2:
			sets = append(sets, handleCall{handle: c.handle, rows: c.rows, access: asType2})
		}
		sets = append(sets, c)
	}
	for _, g := range w.Gets {
		c := call(g.Place, g.Want)
		c.cell = cell{typ: g.Type}
		gets = append(gets, c)
	}
	return sets, gets, err
}

// setByHandle makes the calls. Their first error stays on p.
func setByHandle(p *packet.PacketStruct, calls []handleCall) {
	for i := range calls {
		switch c := &calls[i]; c.access {
		case asUint:
			_ = p.SetUint(c.handle, c.bits, c.rows...)
		case asInt:
			_ = p.SetInt(c.handle, int64(c.bits), c.rows...)
		case asFloat:
			_ = p.SetFloat32(c.handle, math.Float32frombits(uint32(c.bits)), c.rows...)
		case asString:
			_ = p.SetString(c.handle, c.text, c.rows...)
		case asLength:
			_ = p.SetLength(c.handle, int(c.bits), c.rows...)
		case asType2:
			_ = p.SwitchToType2(c.handle, c.rows...)
		}
	}
}

func readByHandle(p *packet.PacketStruct, wire []byte, calls []handleCall) error {
	err := p.LoadPacketData(wire)
	for i := 0; i < len(calls) && err == nil; i++ {
		switch c := &calls[i]; c.access {
		case asUint:
			c.bits, err = p.GetUint(c.handle, c.rows...)
		case asInt:
			c.bits, err = widen(p.GetInt(c.handle, c.rows...))
		case asFloat:
			c.bits, err = floatBits(p.GetFloat32(c.handle, c.rows...))
		default:
			c.text, err = p.GetString(c.handle, c.rows...)
		}
	}
	return err
}
