package varints

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/examples/minecraft"
)

// This file uses nothing of the library. Like it, the code writes and checks the header, and reuses slices.

var errBad = errors.New("bad packet")

func appendVarint(dst []byte, v int32) []byte { return binary.AppendUvarint(dst, uint64(uint32(v))) }

// seal fills in the length of the frame at start, for which one byte was left.
func seal(dst []byte, start int) []byte {
	length := len(dst) - start - 1
	if length < 0x80 {
		dst[start] = byte(length)
		return dst
	}
	var room [binary.MaxVarintLen32]byte
	return slices.Replace(dst, start, start+1, binary.AppendUvarint(room[:0], uint64(length))...)
}

// varint returns a value and the bytes after it. Those are nil after a fault, also an earlier one.
func varint(src []byte) (int32, []byte) {
	v, n := binary.Uvarint(src)
	if n <= 0 || n > binary.MaxVarintLen32 || v > math.MaxUint32 {
		return 0, nil
	}
	return int32(v), src[n:]
}

// body returns what follows the header of a frame, or nil.
func body(src []byte, opcode byte) []byte {
	length, src := varint(src)
	if length < 1 || int(length) > len(src) || src[0] != opcode {
		return nil
	}
	return src[1:length]
}

func finish(rest []byte) error {
	if rest == nil || len(rest) > 0 {
		return errBad
	}
	return nil
}

func appendView(dst []byte, p *minecraft.UpdateViewPosition) []byte {
	start := len(dst)
	dst = append(dst, 0, minecraft.OpUpdateViewPosition)
	return seal(appendVarint(appendVarint(dst, p.ChunkX), p.ChunkZ), start)
}

func decodeView(src []byte, p *minecraft.UpdateViewPosition) error {
	p.ChunkX, src = varint(body(src, minecraft.OpUpdateViewPosition))
	p.ChunkZ, src = varint(src)
	return finish(src)
}

func appendDestroy(dst []byte, p *minecraft.DestroyEntities) []byte {
	start := len(dst)
	dst = appendVarint(append(dst, 0, minecraft.OpDestroyEntities), int32(len(p.EntityIDs)))
	for _, id := range p.EntityIDs {
		dst = appendVarint(dst, id)
	}
	return seal(dst, start)
}

func decodeDestroy(src []byte, p *minecraft.DestroyEntities) error {
	count, src := varint(body(src, minecraft.OpDestroyEntities))
	if count < 0 || int(count) > len(src) {
		return errBad
	}
	p.EntityIDs = slices.Grow(p.EntityIDs[:0], int(count))[:count]
	for i := range p.EntityIDs {
		p.EntityIDs[i], src = varint(src)
	}
	return finish(src)
}

func appendBlocks(dst []byte, p *minecraft.MultiBlockChange) []byte {
	start := len(dst)
	section := uint64(p.SectionX)<<42 | uint64(p.SectionZ)&(1<<22-1)<<20 | uint64(p.SectionY)&(1<<20-1)
	dst = binary.BigEndian.AppendUint64(append(dst, 0, minecraft.OpMultiBlockChange), section)
	var noTrust byte
	if p.NoTrustEdges {
		noTrust = 1
	}
	dst = appendVarint(append(dst, noTrust), int32(len(p.Records)))
	for _, record := range p.Records {
		dst = binary.AppendUvarint(dst, uint64(record))
	}
	return seal(dst, start)
}

func decodeBlocks(src []byte, p *minecraft.MultiBlockChange) error {
	src = body(src, minecraft.OpMultiBlockChange)
	if len(src) < 9 {
		return errBad
	}
	section := int64(binary.BigEndian.Uint64(src))
	p.SectionX, p.SectionZ, p.SectionY = int32(section>>42), int32(section<<22>>42), uint32(section&(1<<20-1))
	p.NoTrustEdges = src[8] == 1
	count, src := varint(src[9:])
	if count < 0 || int(count) > len(src) {
		return errBad
	}
	p.Records = slices.Grow(p.Records[:0], int(count))[:count]
	for i := range p.Records {
		record, n := binary.Uvarint(src)
		if n <= 0 {
			return errBad
		}
		p.Records[i], src = int64(record), src[n:]
	}
	return finish(src)
}
