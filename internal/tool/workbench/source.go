package workbench

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/capture"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	// headSize is how many bytes are examined to recognise the format of an input.
	headSize = 1024
	// maxHeld is how many packets of a log may wait for its login request.
	maxHeld = 1000
)

// source is the state of reading one input.
type source struct {
	*Bench
	name    string
	yield   func(Packet) bool
	stopped bool
	// only, unless empty, is the one struct whose packets are emitted.
	only string

	// client is the version from the options, or else the last one that the input has stated.
	client types.Version
	held   []dump.Packet
	// current holds the bytes of the dump that is being cut into packets.
	current []byte
	// byOpcode caches the structs of EverQuest II opcodes.
	byOpcode map[string][]string
	follower *follower
	// followed reads the current stream, if the input is Wireshark's Follow Stream.
	followed *traffic
	// logged is the one connection of a log or a dump, once a hook follows it.
	logged *loggedConnection
}

// Packets streams the packets of hex, a dump, a log, raw bytes or a capture. The name
// appears in errors. A fault comes as a packet with Err, and those after it still follow.
func (b *Bench) Packets(name string, r io.Reader) iter.Seq[Packet] {
	return func(yield func(Packet) bool) {
		s := &source{Bench: b, name: name, yield: yield, client: b.Client, byOpcode: map[string][]string{}}
		in := bufio.NewReader(b.content(name, r))
		head, err := in.Peek(headSize)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			s.emit(Packet{Err: err})
		case b.Raw:
			s.readRaw(in)
		case capture.Is(head):
			s.keepOnlyStruct()
			s.readCapture(in)
		case err != nil && len(bytes.TrimSpace(head)) == 0:
			s.dumped(dump.Packet{})
		case err != nil && s.isRawText(head):
			s.readRaw(in)
		default:
			s.readDump(in)
		}
		s.release()
		s.endFollowed()
		s.endLogged()
	}
}

// content inflates a gzip file, unless the input is raw.
func (b *Bench) content(name string, r io.Reader) io.Reader {
	if b.Raw {
		return r
	}
	return dump.Gunzip(name, r, b.MaxInflated)
}

func (s *source) emit(p Packet) {
	p.IsAlone = !p.InLog() && bytes.Equal(p.Data, s.current)
	s.stopped = s.stopped || s.keep(&p) && !s.yield(p)
}

func (s *source) readRaw(in io.Reader) {
	data, err := io.ReadAll(io.LimitReader(in, dump.MaxPacket+1))
	if len(data) > dump.MaxPacket {
		err = fmt.Errorf("%s: %w: the limit is %d MiB", s.name, dump.ErrTooLarge, dump.MaxPacket>>20)
	}
	if err != nil {
		s.emit(Packet{Err: err})
		return
	}
	s.dumped(dump.Packet{Data: data, Format: dump.Raw})
}

// isRawText reports whether a short input is a packet whose bytes happen to be
// printable: it has no line end, it is no dump, and it fits exactly.
func (s *source) isRawText(data []byte) bool {
	if bytes.ContainsAny(data, "\r\n") {
		return false
	}
	if _, err := dump.NewReader(s.name, bytes.NewReader(data)).Next(); !errors.Is(err, dump.ErrNoDump) {
		return false
	}
	raw := *s.Bench
	raw.Raw = true
	for p := range raw.Packets(s.name, bytes.NewReader(data)) {
		if raw.Decode(p).Outcome() != Exact {
			return false
		}
	}
	return true
}

// logFormats are a log even if there is only one packet, as is any packet whose header has an opcode.
var logFormats = []dump.Format{dump.Collector, dump.DumpRaw, dump.Follow}

func (s *source) readDump(in io.Reader) {
	reader := dump.NewReader(s.name, in)
	reader.KeepLines = s.sendsMessages()
	d, err := reader.Next()
	isLog := d.HasOpcode || slices.Contains(logFormats, d.Format)
	if !isLog || s.SelectInLogs && s.structHasOpcode() {
		next, nextErr := reader.Next()
		switch isAlone := errors.Is(nextErr, io.EOF); {
		case isAlone && !isLog:
			d.Line = 0
		case !isAlone && isLog:
			s.keepOnlyStruct()
		}
		s.take(d, err)
		d, err = next, nextErr
	}
	for ; !s.stopped && !errors.Is(err, io.EOF); d, err = reader.Next() {
		s.take(d, err)
	}
}

func (s *source) take(d dump.Packet, err error) {
	if s.takeFollowed(d, err) {
		return
	}
	if err == nil {
		for message := range s.messages(d) {
			s.dumped(message)
		}
		return
	}
	s.release()
	s.miss(d)
	p := s.packetOf(d)
	p.Err = err
	if s.logged != nil && !d.HasOpcode {
		s.logged.streams[p.Direction].ended = true // Bytes are missing from it.
	}
	s.emit(p)
}

func (s *source) packetOf(d dump.Packet) Packet {
	return Packet{
		Data: d.Data, Client: s.client, Direction: cmp.Or(d.Direction, s.Direction), State: s.firstState,
		Origin: Origin{Line: d.Line, Title: d.Title, Protocol: protocolOf(d)}, Note: d.Note,
	}
}

// dumped handles one packet of a dump or log. If the opcode table needs a client version
// that is not yet known, the packet is held back until a login request states one.
func (s *source) dumped(d dump.Packet) {
	if s.Client == types.Latest && s.hasEQ2Framing(d) {
		s.client = cmp.Or(s.loginVersion(d), s.client)
	}
	s.held = append(s.held, d)
	if !s.lacksClient() || len(s.held) > maxHeld {
		s.release()
	}
}

func (s *source) lacksClient() bool {
	return s.Opcodes != nil && s.client == types.Latest && !s.Opcodes.Supports(s.client)
}

func (s *source) release() {
	for _, d := range s.held {
		s.current = d.Data
		switch p := s.packetOf(d); {
		case s.stopped:
		case p.Note != "":
			s.emit(p)
		case s.hasEQ2Framing(d):
			s.emit(s.unframe(p, d))
		case s.Struct != "":
			p.Structs = []string{s.Struct}
			s.emit(p)
		case !s.hasOpcodes(), s.Unsplit && !d.HasOpcode && (s.StartHook == nil || !p.InLog()):
			s.emit(p)
		case s.StartHook != nil && len(p.Data) > 0:
			s.takeLogged(p, d)
		default:
			s.split(p, d, s.registry, s.emit)
		}
	}
	s.held = s.held[:0]
}
