package dump

import (
	"regexp"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// header is what the lines above a packet's rows say about it.
type header struct {
	Packet
	length    int64
	hasLength bool
	from, to  string // the addresses in a collector log
}

const (
	address = `(SERVER|CLIENT|\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]+(?:\]:\d+)?)`
	parties = `(Client|Server|Razor) *-> *(Client|Server|Razor)`
)

var (
	collectorTitle = regexp.MustCompile(`^-- *([^- ].*?) *--$`)
	collectorRoute = regexp.MustCompile(`(?i)^` + address + ` *-> *` + address + `$`)
	dumpRawHeader  = regexp.MustCompile(`(?i)\[OpCode +0x([0-9a-f]{1,4}) *(?:\((.*)\))? *Size *= *(\d{1,10})\]`)
	runUOHeader    = regexp.MustCompile(`(?i)Client: .*Unhandled +packet +0x([0-9a-f]{1,2})\b`)
	razorHeader    = regexp.MustCompile(`(?i)` + parties + ` *(\[BLOCKED\])? *0x([0-9a-f]{1,2}) *\(Length: *(\d{1,10})\)`)
	classicHeader  = regexp.MustCompile(`(?i)` + parties + `[ |-]+ID:? *(?:0x)?([0-9a-f]{1,2}) +Length: *(\d{1,10})\b`)

	timeLine  = regexp.MustCompile(`^(?:\d{1,4}([/.])\d\d?[/.]\d{1,4}|(?:19|20)\d\d-\d\d-\d\d|\d\d?-\d\d?-(?:19|20)\d\d)(?:[ T,]+` + clock + `Z?)?$`)
	clockLine = regexp.MustCompile(`^` + clock + `$`) // 12:34 is also hex, so it is a time only under a header
	rulerLine = regexp.MustCompile(`(?i)^(?:0 +1 +2 +3 +4 +5 +6 +7 +8 +9 +A +B +C +D +E +F|--[- ]*)$`)
)

// parseHeader reads a line that starts a packet in one of the logs. The title
// and the addresses of a collector block come as two headers.
func parseHeader(s string) (header, bool) {
	if len(s) > maxRowText {
		return header{}, false
	}
	var h header
	if m := collectorTitle.FindStringSubmatch(s); m != nil {
		h.Format, h.Title = Collector, m[1]
	} else if m := collectorRoute.FindStringSubmatch(s); m != nil {
		h.Format, h.from, h.to = Collector, strings.ToUpper(m[1]), strings.ToUpper(m[2])
	} else if m := findWith(dumpRawHeader, "=", s); m != nil {
		h = numbered(DumpRaw, m[1], m[3])
		h.Title = m[2]
	} else if m := findWith(razorHeader, "->", s); m != nil {
		h = numbered(Razor, m[4], m[5])
		h.Direction, h.Title = between(m[1], m[2]), strings.TrimSpace(m[1]+" -> "+m[2]+" "+m[3])
	} else if m := findWith(classicHeader, "->", s); m != nil {
		h = numbered(ClassicUO, m[3], m[4])
		h.Direction = between(m[1], m[2])
	} else if m := findWith(runUOHeader, ": ", s); m != nil {
		h = numbered(RunUO, m[1], "")
		h.Direction = types.ToServer
	}
	return h, h.Format != ""
}

// findWith matches re against s. Every match contains part, so a line without it skips the slow search.
func findWith(re *regexp.Regexp, part, s string) []string {
	if !strings.Contains(s, part) {
		return nil
	}
	return re.FindStringSubmatch(s)
}

// numbered makes a header with an opcode and a length. A pattern has already checked their digits.
func numbered(format Format, opcode, length string) header {
	op, _ := strconv.ParseUint(opcode, 16, 16)
	n, err := strconv.ParseInt(length, 10, 64)
	return header{Packet: Packet{Format: format, Opcode: uint16(op), HasOpcode: true}, length: n, hasLength: err == nil}
}

// between gives the direction if either party is called client or server.
func between(from, to string) types.Direction {
	switch {
	case strings.EqualFold(from, to):
	case strings.EqualFold(to, "server"), strings.EqualFold(from, "client"):
		return types.ToServer
	case strings.EqualFold(from, "server"), strings.EqualFold(to, "client"):
		return types.ToClient
	}
	return types.Both
}

func (h header) isUltima() bool {
	return h.Format == RunUO || h.Format == Razor || h.Format == ClassicUO
}

// hidesCredentials reports whether the log may leave out the packet's rows: the
// two login packets carry a password.
func (h header) hidesCredentials() bool {
	return h.isUltima() && (h.Opcode == 0x80 || h.Opcode == 0x91)
}

// check compares the header with the bytes under it.
func (h header) check(data []byte) *Error {
	switch n := int64(len(data)); {
	case h.hasLength && n < h.length:
		return fault(h.Line, ErrMissingRows, "this line announces %d bytes but %d follow; paste the whole packet", h.length, n)
	case h.hasLength && n > h.length:
		return fault(h.Line, ErrMismatch, "this line announces %d bytes but %d follow; correct the length or remove the extra bytes", h.length, n)
	case n == 0 && !h.hasLength:
		return fault(h.Line, ErrMissingRows, "no bytes follow this line; paste the whole packet")
	case n > 0 && h.isUltima() && uint16(data[0]) != h.Opcode:
		return fault(h.Line, ErrMismatch, "this line announces packet 0x%02X but the bytes start with 0x%02X; paste the rows that belong to it", h.Opcode, data[0])
	}
	return nil
}
