package buffer_test

import (
	"bytes"
	"encoding/hex"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

func TestIntegers(t *testing.T) {
	for width, want := range map[int][2]string{1: {"08", "08"}, 2: {"0807", "0708"}, 4: {"08070605", "05060708"}, 8: {"0807060504030201", "0102030405060708"}} {
		for i, order := range []buffer.ByteOrder{buffer.LittleEndian, buffer.BigEndian} {
			data := order.AppendUint(nil, 0x0102030405060708, width)
			assert.Equal(t, want[i], hex.EncodeToString(data))
			v, err := order.ConsumeUint(append(data, 0xff), width)
			require.NoError(t, err)
			assert.Equal(t, uint64(0x0102030405060708)&(math.MaxUint64>>(64-8*width)), v)
			_, err = order.ConsumeUint(data[:width-1], width)
			assert.Equal(t, &buffer.ShortError{Need: uint64(width), Have: width - 1}, err)
		}
	}
	assert.NoError(t, buffer.BigEndian.PutLength(make([]byte, 1), 255))
	assert.ErrorIs(t, buffer.BigEndian.PutLength(make([]byte, 1), 256), buffer.ErrRange)
	assert.ErrorIs(t, buffer.BigEndian.PutLength(make([]byte, 4), -1), buffer.ErrRange)
}

func TestBitsReadBack(t *testing.T) {
	data, spare := buffer.AppendBits(nil, 0, 0b101, 3)
	data, spare = buffer.AppendBits(data, spare, 0xF0F, 6)
	assert.Equal(t, []byte{0b101_00111, 0b1_0000000}, data)
	assert.Equal(t, 7, spare)

	random := rand.New(rand.NewPCG(1, 2))
	for skip := range 8 {
		for width := 1; width <= 64; width++ {
			want := random.Uint64() >> (64 - width)
			data, spare := buffer.AppendBits(nil, 0, math.MaxUint64, skip)
			data, spare = buffer.AppendBits(data, spare, want, width)
			got, n, left, err := buffer.ConsumeBits(data, skip, width)
			require.NoError(t, err)
			require.Equal(t, []any{want, len(data), spare}, []any{got, n, left})
			_, _, _, err = buffer.ConsumeBits(data[:n-1], skip, width)
			require.ErrorIs(t, err, io.ErrUnexpectedEOF)
		}
	}
}

func TestOversizedForms(t *testing.T) {
	narrow, signed, wide := buffer.Oversized{Width: 2, Threshold: 127, Marker: 127}, buffer.Oversized{Width: 2, Threshold: 127, Marker: 127, Signed: true}, buffer.Oversized{Width: 4, Threshold: 127, Marker: 127}
	for _, tc := range []struct {
		form buffer.Oversized
		v    int64
		want string
	}{{narrow, 126, "7e"}, {narrow, 127, "7f7f00"}, {signed, -126, "82"}, {signed, -127, "7f81ff"}, {wide, 5, "0500"}, {wide, math.MaxUint32, "7fffffffff"}} {
		data := tc.form.Append(nil, tc.v)
		assert.Equal(t, tc.want, hex.EncodeToString(data))
		v, n, err := tc.form.Consume(data)
		require.NoError(t, err)
		assert.Equal(t, []any{tc.v, len(data)}, []any{v, n})
		for cut := range data {
			_, _, err = tc.form.Consume(data[:cut])
			assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
		}
	}
	assert.Equal(t, []byte{1, 0}, narrow.AppendVector(nil, []byte{1, 0, 2, 0}))
	assert.Equal(t, []byte{127, 0, 1, 2, 0}, narrow.AppendVector(nil, []byte{0, 1, 2, 0}))
}

func TestUnambiguousOversizedAlwaysReadsBack(t *testing.T) {
	for _, form := range []buffer.Oversized{
		{Width: 2, Threshold: 256, Marker: 7}, {Width: 2, Threshold: 255, Marker: 255, Signed: true},
		{Width: 4, Threshold: 32767, Marker: 255}, {Width: 4, Threshold: 65536, Marker: 1, Order: buffer.BigEndian},
	} {
		form.Unambiguous = true
		for want := range int64(1 << 16) {
			if form.Signed {
				want -= 1 << 15
			}
			if got, _, err := form.Consume(form.Append(nil, want)); got != want || err != nil {
				t.Fatalf("%+v reads %d back as %d, %v", form, want, got, err)
			}
		}
	}
}

func TestFloatComponents(t *testing.T) {
	order := buffer.LittleEndian
	for c := range 256 {
		got, err := order.ConsumeFloatComponent(order.AppendFloatComponent(nil, byte(c)))
		require.NoError(t, err)
		require.EqualValues(t, c, got)
	}
	half, err := order.ConsumeFloatComponent([]byte{0, 0, 0, 0x3f})
	require.NoError(t, err)
	assert.EqualValues(t, 127, half, "it is cut, not rounded")
	_, err = order.ConsumeFloatComponent([]byte{0, 0, 0xc0, 0x7f})
	assert.ErrorIs(t, err, buffer.ErrRange)
}

func TestZlib(t *testing.T) {
	content := bytes.Repeat([]byte("gump"), 500)
	stream := buffer.AppendZlib(nil, content)
	for cut := range stream {
		_, _, err := buffer.ConsumeZlib(stream[:cut], len(content))
		require.ErrorIs(t, err, buffer.ErrMalformed)
	}
	_, _, err := buffer.ConsumeZlib(stream, len(content)-1)
	require.ErrorIs(t, err, buffer.ErrLimit)

	for _, limit := range []int{len(content), math.MaxInt} {
		got, n, err := buffer.ConsumeZlib(append(stream, 1, 2, 3), limit)
		require.NoError(t, err)
		assert.Equal(t, content, got)
		assert.Equal(t, len(stream), n)
	}
}

func TestAppendZerosClearsOldBytes(t *testing.T) {
	assert.Equal(t, []byte{1, 0, 0}, buffer.AppendZeros([]byte{1, 2, 3}[:1], 2))
	assert.Equal(t, []byte{1, 0, 0}, buffer.AppendZeros([]byte{1, 2}[:1], 2))
}
