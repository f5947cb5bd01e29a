package capture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gopacket/gopacket/layers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture/capturetest"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	client, other, server = "192.0.2.2:50000", "192.0.2.3:50001", "192.0.2.1:2593"
	up, down              = types.ToServer, types.ToClient
)

// outcome is everything that a Reader gave.
type outcome struct {
	events []capture.Event
	log    []string // such as "1>data", "1<data" and "1 end"
	errs   []*capture.Error
}

func read(tb testing.TB, file []byte, ports ...uint16) (o outcome) {
	tb.Helper()
	var fault *capture.Error
	r, err := capture.NewReader("in.pcap", bytes.NewReader(file), ports...)
	if err != nil {
		require.ErrorAs(tb, err, &fault)
		return outcome{errs: []*capture.Error{fault}}
	}
	ended := map[int]bool{}
	for {
		e, err := r.Next()
		if errors.Is(err, io.EOF) {
			for id, done := range ended {
				require.True(tb, done, "connection %d has no end", id)
			}
			return o
		}
		if err != nil {
			require.ErrorAs(tb, err, &fault)
			o.errs = append(o.errs, fault)
		}
		if e.Conn.ID == 0 {
			continue
		}
		require.False(tb, ended[e.Conn.ID], "event after the end")
		require.Equal(tb, e.End, len(e.Data) == 0)
		ended[e.Conn.ID] = e.End
		mark := map[types.Direction]string{up: ">", down: "<", types.Both: " end"}[e.Direction]
		o.events, o.log = append(o.events, e), append(o.log, fmt.Sprintf("%d%s%s", e.Conn.ID, mark, e.Data))
	}
}

func talk(c *capturetest.Capture, client, server string) *capturetest.Capture {
	conn := c.Dial(client, server)
	conn.Send(up, []byte("ping"))
	conn.Send(down, []byte("pong"))
	conn.Close()
	return c
}

func TestLinksAndFiles(t *testing.T) {
	for _, link := range []layers.LinkType{
		layers.LinkTypeEthernet, layers.LinkTypeLinuxSLL, layers.LinkTypeLinuxSLL2, layers.LinkTypeNull, layers.LinkTypeLoop, layers.LinkTypeRaw, 12, 149, 258,
	} {
		for _, ends := range [][2]string{{client, server}, {"[2001:db8::2]:1000", "[2001:db8::1]:2593"}} {
			c := talk(capturetest.NewOnLink(t, link), ends[0], ends[1])
			for _, file := range [][]byte{c.Pcap(), c.Pcapng()} {
				require.True(t, capture.Is(file[:capture.HeadSize]))
				o := read(t, file)
				require.Empty(t, o.errs)
				require.Equal(t, []string{"1>ping", "1<pong", "1 end"}, o.log, "link %d", link)
				pong := o.events[1]
				assert.Equal(t, ends, [2]string{pong.Conn.Client.String(), pong.Conn.Server.String()})
				assert.Equal(t, 5, pong.Packet)
				assert.Equal(t, capturetest.Start.Add(4*time.Millisecond), pong.Time.UTC())
				assert.False(t, pong.Conn.Midstream)
			}
		}
	}
}

func TestAnyLoopbackHeader(t *testing.T) {
	for _, header := range []string{"\x00\x00\x08\x00", "\x00\x08\x00\x00", "\x00\x00\x86\xdd", "\x17\x00\x00\x00"} {
		c := talk(capturetest.NewOnLink(t, layers.LinkTypeNull), "[2001:db8::2]:1000", "[2001:db8::1]:2593")
		for _, f := range talk(c, client, server).Frames {
			copy(f.Data, header)
		}
		assert.Equal(t, []string{"1>ping", "1<pong", "1 end", "2>ping", "2<pong", "2 end"}, read(t, c.Pcap()).log)
	}
}

func TestDamagedPktapHeader(t *testing.T) {
	c := talk(capturetest.NewOnLink(t, 258), client, server)
	c.Frames[2].Data[3] = 0xFF
	o := read(t, c.Pcap())
	assert.Equal(t, []string{"1>ping", "1<pong", "1 end"}, o.log)
	require.Len(t, o.errs, 1)
	assert.ErrorContains(t, o.errs[0], "packet 3: packet cut short: its PKTAP header")
}

func TestIs(t *testing.T) {
	for _, head := range []string{"\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\n\r\r\n\x00\x00\x00\x1c\x1a\x2b\x3c\x4d"} {
		assert.True(t, capture.Is([]byte(head)), "%q", head)
	}
	for _, head := range []string{"", "\xa1\xb2", "d4c3b2a1", "\n\r\r\n05 00 48 65 6c"} {
		assert.False(t, capture.Is([]byte(head)), "%q", head)
	}
}

func TestConnections(t *testing.T) {
	tests := map[string]struct {
		write func(*capturetest.Capture)
		log   []string
		fault error
		text  string
	}{
		"interleaved": {write: func(c *capturetest.Capture) {
			a, b := c.Dial(client, server), c.Dial(other, server)
			b.Send(up, []byte("b"))
			a.Send(down, []byte("a"))
			b.Reset(down)
		}, log: []string{"2>b", "1<a", "2 end", "1 end"}},
		"port reused after a close": {write: func(c *capturetest.Capture) {
			talk(talk(c, client, server), client, server)
		}, log: []string{"1>ping", "1<pong", "1 end", "2>ping", "2<pong", "2 end"}},
		"port reused with no close": {write: func(c *capturetest.Capture) {
			c.Dial(client, server).Send(up, []byte("a"))
			c.Dial(client, server).Send(up, []byte("b"))
		}, log: []string{"1>a", "1 end", "2>b", "2 end"}},
		"port reused with no handshake": {write: func(c *capturetest.Capture) {
			talk(c, client, server).Join(client, server).Send(down, []byte("b"))
		}, log: []string{"1>ping", "1<pong", "1 end", "2<b", "2 end"}},
		"every frame twice": {write: func(c *capturetest.Capture) {
			frames := talk(c, client, server).Frames
			c.Frames = nil
			for _, f := range frames {
				c.Frames = append(c.Frames, f, f)
			}
			c.Frames = append(c.Frames, frames[3])
		}, log: []string{"1>ping", "1<pong", "1 end"}},
		"data after both FINs": {write: func(c *capturetest.Capture) {
			f := talk(c, client, server).Frames
			f[4], f[6] = f[6], f[4]
		}, log: []string{"1>ping", "1<pong", "1 end"}},
		"only the SYN is missing": {write: func(c *capturetest.Capture) {
			c.Frames = talk(c, "192.0.2.2:1000", server).Frames[1:]
		}, log: []string{"1>ping", "1<pong", "1 end"}},
		"gap": {write: func(c *capturetest.Capture) {
			a, b := c.Dial(client, server), c.Dial(other, server)
			a.Send(down, []byte("ab"))
			a.SendAt(down, 5, []byte("fg"))
			a.Close()
			b.Send(up, []byte("x"))
		}, log: []string{"1<ab", "2>x", "1 end", "2 end"}, fault: capture.ErrGap,
			text: "in.pcap: packet 8: connection 1 (192.0.2.2:50000 to 192.0.2.1:2593): gap in the stream: " +
				"3 bytes that the server sent before this packet were not captured, from byte 2 of its stream on"},
		"last segment lost": {write: func(c *capturetest.Capture) {
			c.Frames = slices.Delete(talk(c, client, server).Frames, 4, 5)
		}, log: []string{"1>ping", "1 end"}, fault: capture.ErrGap, text: "packet 5: connection 1"},
		"gap that outgrows the buffer": {write: func(c *capturetest.Capture) {
			a := c.Dial(client, server)
			for i := range 5000 {
				a.SendAt(up, 1+i, []byte("x"))
			}
			talk(c, other, server)
		}, log: []string{"1 end", "2>ping", "2<pong", "2 end"}, fault: capture.ErrGap, text: "packet 4: connection 1"},
		"bytes from before the first captured": {write: func(c *capturetest.Capture) {
			a := c.Join(client, server)
			a.SendAt(up, 4, []byte("late"))
			a.SendAt(up, 0, []byte("soon"))
		}, log: []string{"1>late", "1 end"}, fault: capture.ErrGap, text: "packet 2"},
		"snap length in the data": {write: func(c *capturetest.Capture) {
			talk(talk(c, client, server), other, server).Frames[4].Snap = 56
		}, log: []string{"1>ping", "1 end", "2>ping", "2<pong", "2 end"}, fault: capture.ErrCut, text: "packet 5: connection 1"},
		"snap length in the TCP header": {write: func(c *capturetest.Capture) {
			talk(c, client, server).Frames[4].Snap = 40
		}, log: []string{"1>ping", "1 end"}, fault: capture.ErrCut, text: "only 40 of its 60 bytes"},
		"snap length in the IP header": {write: func(c *capturetest.Capture) {
			talk(c, client, server).Frames[2].Snap = 20
		}, log: []string{"1>ping", "1<pong", "1 end"}, fault: capture.ErrCut, text: "packet 3: packet cut short"},
		"snap length in the padding": {write: func(c *capturetest.Capture) {
			talk(c, client, server).Frames[4].Snap = 58
		}, log: []string{"1>ping", "1<pong", "1 end"}},
		"IP fragment": {write: func(c *capturetest.Capture) {
			talk(c, client, server).Frames[4].Data[20] |= 0x20
		}, log: []string{"1>ping", "1 end"}, fault: capture.ErrUnsupported, text: "packet 5"},
		"VLAN tags, and UDP in between": {write: func(c *capturetest.Capture) {
			talk(c, client, server).Frames[2].Data[23] = byte(layers.IPProtocolUDP)
			for i, f := range c.Frames {
				c.Frames[i].Data = slices.Insert(f.Data, 12, 0x81, 0, 0, 7)
			}
		}, log: []string{"1>ping", "1<pong", "1 end"}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			c := capturetest.New(t)
			tt.write(c)
			o := read(t, c.Pcapng())
			assert.Equal(t, tt.log, o.log)
			if tt.fault == nil {
				assert.Empty(t, o.errs)
				return
			}
			require.Len(t, o.errs, 1)
			assert.ErrorIs(t, o.errs[0], tt.fault)
			assert.ErrorContains(t, o.errs[0], tt.text)
		})
	}
}

func TestServerWithoutHandshake(t *testing.T) {
	c := capturetest.New(t)
	c.Join("192.0.2.2:1025", server).Send(down, []byte("x"))
	hinted := read(t, c.Pcap(), 7775, 2593)
	assert.Equal(t, []string{"1<x", "1 end"}, hinted.log)
	assert.True(t, hinted.events[0].Conn.Midstream)
	assert.Equal(t, []string{"1>x", "1 end"}, read(t, c.Pcap()).log, "the lower port")
}

func TestShuffledAndOverlappingSegments(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	rng := rand.New(source)
	for range 200 {
		c := capturetest.New(t)
		conn := c.Dial(client, server)
		want := map[types.Direction][]byte{}
		for _, dir := range []types.Direction{up, down} {
			stream := make([]byte, 1+rng.IntN(9000))
			_, _ = source.Read(stream)
			for at := 0; at < len(stream); {
				end := min(len(stream), at+1+rng.IntN(1<<rng.IntN(13)))
				from := max(0, at-rng.IntN(2)*rng.IntN(3000))
				conn.SendAt(dir, from, stream[from:end])
				at = end
			}
			want[dir] = stream
		}
		conn.Close()
		data := c.Frames[3:]
		rng.Shuffle(len(data), func(i, j int) { data[i], data[j] = data[j], data[i] })

		o := read(t, c.Pcap())
		require.Empty(t, o.errs)
		got := map[types.Direction][]byte{}
		for _, e := range o.events[:len(o.events)-1] {
			got[e.Direction] = append(got[e.Direction], e.Data...)
		}
		require.Equal(t, want, got)
		require.True(t, slices.IsSortedFunc(o.events, func(a, b capture.Event) int { return a.Packet - b.Packet }))
	}
}

func TestTooManyConnections(t *testing.T) {
	c := capturetest.New(t)
	for port := range 1<<14 + 1 {
		c.Join(fmt.Sprint("192.0.2.2:", 10000+port), server).Send(up, []byte("x"))
	}
	o := read(t, c.Pcap())
	require.Len(t, o.errs, 1)
	assert.ErrorIs(t, o.errs[0], capture.ErrUnsupported)
	assert.Equal(t, 1, o.errs[0].Conn.ID)
}

func TestUnknownLinkIsReportedOnce(t *testing.T) {
	o := read(t, talk(capturetest.NewOnLink(t, layers.LinkTypeIEEE802_11), client, server).Pcap())
	require.Len(t, o.errs, 1)
	assert.ErrorContains(t, o.errs[0], "packet 1: link type 105 is not supported")
}

func TestCutFiles(t *testing.T) {
	c := talk(capturetest.New(t), client, server)
	for headers, file := range map[int][]byte{1: c.Pcap(), 2: c.Pcapng()} {
		whole := 0
		for n := range len(file) + 1 {
			if o := read(t, file[:n]); len(o.errs) == 0 {
				whole++
			} else {
				require.ErrorIs(t, o.errs[0], capture.ErrFile)
				require.ErrorIs(t, o.errs[0], io.ErrUnexpectedEOF)
			}
		}
		assert.Equal(t, headers+len(c.Frames), whole, "only a cut between records goes unnoticed")
	}
}

func TestCorruptLengths(t *testing.T) {
	c := talk(capturetest.New(t), client, server)
	const lastBlock = 32 + 60
	pcap, pcapng := c.Pcap(), c.Pcapng()
	for _, tt := range []struct {
		file []byte
		at   int
	}{{pcap, 32}, {pcapng, 4}, {pcapng, len(pcapng) - lastBlock + 4}, {pcapng, len(pcapng) - lastBlock + 20}, {pcapng, len(pcapng) - 4}} {
		for _, length := range []uint32{0x7FFFFFF0, 0xFFFFFFFC, 1001} {
			file := bytes.Clone(tt.file)
			binary.LittleEndian.PutUint32(file[tt.at:], length)
			o := read(t, file)
			require.NotEmpty(t, o.errs)
			assert.ErrorIs(t, o.errs[0], capture.ErrFile)
		}
	}
	assert.ErrorContains(t, read(t, []byte("05 00 48 65 6c 6c 6f")).errs[0], "neither pcap nor pcapng")
}

// FuzzReader relies on read, which checks that every connection ends once.
func FuzzReader(f *testing.F) {
	for _, link := range []layers.LinkType{layers.LinkTypeEthernet, layers.LinkTypeRaw, layers.LinkTypeLinuxSLL2} {
		f.Add(talk(capturetest.NewOnLink(f, link), client, server).Pcap())
		f.Add(talk(capturetest.NewOnLink(f, link), "[2001:db8::2]:1000", "[2001:db8::1]:2593").Pcapng())
	}
	f.Fuzz(func(t *testing.T, file []byte) { read(t, file) })
}
