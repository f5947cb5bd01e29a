// Package varints times Minecraft packets that consist mostly of varints, in bound structs and in
// code written for those packets alone.
package varints

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
)

// The names of the packets that are timed.
const (
	Destroy = "DestroyEntities"
	Blocks  = "MultiBlockChange"
	View    = "UpdateViewPosition"
)

// Loops holds the two directions of one way.
type Loops struct{ Encode, Decode func(n int) error }

// Packet holds both ways for one packet, which have been checked to agree.
type Packet struct {
	Name        string
	Bound, Hand Loops
}

// Packets returns 64 ids of one to three bytes, 64 changed blocks of three or four, and two lone varints.
func Packets() ([]Packet, error) {
	sb, err := minecraft.Load()
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	var destroy minecraft.DestroyEntities
	blocks := minecraft.MultiBlockChange{SectionX: -12, SectionZ: 345, SectionY: 4}
	for i := range 64 {
		destroy.EntityIDs = append(destroy.EntityIDs, random.Int32N(1<<(7+i%3*7)))
		blocks.Records = append(blocks.Records, random.Int64N(17_000<<12))
	}
	a, errA := both(sb, Destroy, destroy, appendDestroy, decodeDestroy)
	b, errB := both(sb, Blocks, blocks, appendBlocks, decodeBlocks)
	c, errC := both(sb, View, minecraft.UpdateViewPosition{ChunkX: -12, ChunkZ: 345}, appendView, decodeView)
	return []Packet{a, b, c}, errors.Join(errA, errB, errC)
}

func both[T any](sb *builder.StructBuilder, name string, value T, encode func([]byte, *T) []byte, decode func([]byte, *T) error) (Packet, error) {
	codec, err := bind.New[T](sb, name, minecraft.Version)
	if err != nil {
		return Packet{}, err
	}
	var bound, hand T
	wire := encode(nil, &value)
	out, err := codec.Append(nil, &value)
	_, boundErr := codec.Decode(wire, &bound)
	if err := errors.Join(err, boundErr, decode(wire, &hand)); err != nil {
		return Packet{}, err
	}
	if !bytes.Equal(out, wire) || !reflect.DeepEqual(bound, value) || !reflect.DeepEqual(hand, value) {
		return Packet{}, fmt.Errorf("the bound struct and the hand-written code disagree on %s", name)
	}
	for size := range wire {
		if decode(wire[:size], &hand) == nil {
			return Packet{}, fmt.Errorf("the hand-written code takes %s cut to %d bytes", name, size)
		}
	}
	p := Packet{Name: name}
	p.Bound.Encode = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			out, err = codec.Append(out[:0], &value)
		}
		return err
	}
	p.Bound.Decode = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			_, err = codec.Decode(wire, &bound)
		}
		return err
	}
	p.Hand.Encode = func(n int) error {
		for range n {
			out = encode(out[:0], &value)
		}
		return nil
	}
	p.Hand.Decode = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			err = decode(wire, &hand)
		}
		return err
	}
	return p, nil
}
