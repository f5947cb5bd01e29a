package workbench

import (
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
)

// protocolOf names the built-in protocol that an entry of a log is plainly of, or returns "".
// Only the logs of Ultima Online have a header that repeats the packet's first byte.
func protocolOf(d dump.Packet) string {
	if d.HasOpcode && d.Format != dump.DumpRaw && d.Format != dump.Hex && len(d.Data) > 0 && uint16(d.Data[0]) == d.Opcode {
		return "uo"
	}
	return ""
}

// Speaks reports whether the definitions are those of a built-in protocol, or an overlay of it.
func (b *Bench) Speaks(protocol string) bool {
	return b.hasOpcodes() && strings.EqualFold(b.Builder.LoadedProtocol().Name, protocol)
}
