package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/ways"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// The workload numberLoop only stores its numbers, and encodes nothing.
const (
	numberLoop  = "loop-over-numbers"
	loopNumbers = 40
)

// numberCases stores numbers in a loop, through typed fields and by hand.
func numberCases() ([]timed, error) {
	xml := fmt.Sprintf(`<Struct Name="Numbers" ClientVersion="1"><Data ElementName="n" Type="u32" Size="%d"/></Struct>`, loopNumbers)
	sb, err := workload.Load(builder.Reader("numbers.xml", strings.NewReader(xml)))
	if err != nil {
		return nil, err
	}
	p, err := sb.GetStruct("Numbers", 1)
	fields, values, wire := make([]packet.Field[uint32], loopNumbers), make([]uint32, loopNumbers), make([]byte, 4*loopNumbers)
	for i := 0; i < loopNumbers && err == nil; i++ {
		values[i] = uint32(i+1) * 100_003
		fields[i], err = packet.FieldOf[uint32](p, fmt.Sprintf("n[%d]", i))
	}
	if err != nil {
		return nil, err
	}
	storeTyped(p, fields, values)
	storeByHand(wire, values)
	if got, err := p.Serialize(); err != nil || !bytes.Equal(got, wire) {
		return nil, errors.Join(errors.New("the two loops store different bytes"), err)
	}
	return []timed{
		{key{numberLoop, encode, ways.Fields}, func(n int) error {
			for range n {
				storeTyped(p, fields, values)
			}
			return p.Err()
		}},
		{key{numberLoop, encode, ways.Hand}, func(n int) error {
			for range n {
				storeByHand(wire, values)
			}
			return nil
		}},
	}, nil
}

//go:noinline
func storeTyped(p *packet.PacketStruct, fields []packet.Field[uint32], values []uint32) {
	for i, v := range values {
		_ = fields[i].Set(p, v)
	}
}

//go:noinline
func storeByHand(wire []byte, values []uint32) {
	for i, v := range values {
		binary.LittleEndian.PutUint32(wire[4*i:], v)
	}
}
