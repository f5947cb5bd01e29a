package dump

import (
	"cmp"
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
	from, to  string // the parties, or the addresses in a collector log
}

const (
	address = `(SERVER|CLIENT|\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]+(?:\]:\d+)?)`
	parties = `\b(?P<from>Client|Server|Razor|C|S) *(?:-+>|=>|→) *(?P<to>Client|Server|Razor|C|S)\b`
	id      = `(?P<opcode>[0-9a-f]{1,2})\b`
	size    = `(?P<length>0x[0-9a-f]{1,8}|\d{1,10})\b`
)

// headers has a row for each line that starts a packet in a log. A header with an opcode may stand
// anywhere in its line. The title and the addresses of a collector block come as two headers.
var headers = []struct {
	format    Format
	direction types.Direction // unless the line names the parties
	part      string          // every match has it in lower case, which spares other lines the slow search
	pattern   *regexp.Regexp
}{
	{Collector, types.Both, "--", anyCase(`^-- *(?P<title>[^- ].*?) *--$`)},
	{Collector, types.Both, "->", anyCase(`^(?P<from>` + address + `) *-> *(?P<to>` + address + `)$`)},
	{DumpRaw, types.Both, "[opcode", anyCase(`\[OpCode +0x(?P<opcode>[0-9a-f]{1,4}) *(?:\((?P<title>.*)\))? *Size *= *` + size + `\]`)},
	{Razor, types.Both, "(length:", anyCase(`(?P<title>` + parties + ` *(?:\[BLOCKED\])?) *0x` + id + ` *\(Length: *` + size + `\)`)},
	{ClassicUO, types.Both, "length:", anyCase(parties + `[ |-]+ID:? *(?:0x)?` + id + ` +Length: *` + size)},
	{RunUO, types.ToServer, "unhandled", anyCase(`Client: .*Unhandled +packet +0x` + id)},
	{Moongate, types.ToServer, "opcode=", anyCase(`(?:Inbound|<<) packet` + moongateFields)},
	{Moongate, types.ToClient, "opcode=", anyCase(`(?:Outbound |>> |^)packet` + moongateFields)}, // A leading >> is lost as a quote.
	{Sphere, types.Both, "len=", anyCase(parties + ` +Packet +len=` + size + ` +id=0x` + id)},
	{POL, types.Both, "bytes", anyCase(parties + `: +0x` + id + `, +` + size + ` +bytes`)},
	{POL, types.ToServer, "bytes", anyCase(`(?:Unknown packet|Unexpected message) type +0x` + id + `[,:] +` + size + ` +bytes`)},
	{POL, types.Both, "frequ:", anyCase(parties + `: +0x` + id + ` +\((?P<title>.*)\), +frequ: +\d+, +len: +` + size)},
	{UOX3, types.ToServer, "[recv]", anyCase(`\[RECV\]` + uox3Fields)},
	{UOX3, types.ToClient, "[send]", anyCase(`\[SEND\]` + uox3Fields)},
}

const (
	moongateFields = ` .*OpCode=0x` + id + `(?: +Name=(?P<title>.*))? +Length=` + size
	uox3Fields     = ` *Packet: +0x ?` + id + ` *--> +Length: +` + size
)

var (
	arrow     = anyCase(parties)
	timeLine  = regexp.MustCompile(`^(?:\d{1,4}([/.])\d\d?[/.]\d{1,4}|(?:19|20)\d\d-\d\d-\d\d|\d\d?-\d\d?-(?:19|20)\d\d)(?:[ T,]+` + clock + `Z?)?$`)
	clockLine = regexp.MustCompile(`^` + clock + `$`) // 12:34 is also hex, so it is a time only under a header
)

func anyCase(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) }

func parseHeader(s string) (h header, ok bool) {
	if len(s) > maxRowText {
		return h, false
	}
	lower := strings.ToLower(s)
	for _, row := range headers {
		if !strings.Contains(lower, row.part) {
			continue
		}
		m := row.pattern.FindStringSubmatch(s)
		if m == nil {
			continue
		}
		group := func(name string) string {
			if i := row.pattern.SubexpIndex(name); i >= 0 {
				return m[i]
			}
			return ""
		}
		h.Format, h.Title = row.format, strings.TrimSpace(group("title"))
		h.from, h.to = strings.ToUpper(group("from")), strings.ToUpper(group("to"))
		h.Direction = cmp.Or(row.direction, between(h.from, h.to))
		opcode, err := strconv.ParseUint(group("opcode"), 16, 16)
		h.Opcode, h.HasOpcode = uint16(opcode), err == nil
		digits, base := group("length"), 10
		if hex, prefixed := cutHexPrefix(digits); prefixed {
			digits, base = hex, 16
		}
		h.length, err = strconv.ParseInt(digits, base, 64)
		h.hasLength = err == nil
		return h, true
	}
	return h, false
}

// hint gives the direction of the one arrow, such as "Client -> Server", in a line of any other log.
func hint(s string) types.Direction {
	if len(s) > maxRowText || !strings.ContainsAny(s, ">→") {
		return types.Both
	}
	if all := arrow.FindAllStringSubmatch(s, 2); len(all) == 1 {
		return between(all[0][1], all[0][2])
	}
	return types.Both
}

// between gives the direction if either party is called client or server, or C or S.
func between(from, to string) types.Direction {
	is := func(party, name string) bool {
		return strings.EqualFold(party, name) || strings.EqualFold(party, name[:1])
	}
	switch {
	case strings.EqualFold(from, to):
	case is(to, "server"), is(from, "client"):
		return types.ToServer
	case is(from, "server"), is(to, "client"):
		return types.ToClient
	}
	return types.Both
}

// isUltima reports whether the header is that of an Ultima Online packet, whose opcode is its first byte.
func (h header) isUltima() bool { return h.HasOpcode && h.Format != DumpRaw }

// isLogin reports whether the header announces one of the two login packets. They carry a
// password, so a log may leave out their rows.
func (h header) isLogin() bool { return h.isUltima() && (h.Opcode == 0x80 || h.Opcode == 0x91) }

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
	case !h.HasOpcode && h.Format != Collector && h.Format != Follow && holdsIP(data):
		return fault(h.Line, ErrNetwork, "this is a whole IP packet; open the capture itself, or copy only the payload")
	}
	return nil
}
