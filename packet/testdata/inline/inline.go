// Package inline is a caller of typed fields, which TestTypedFieldsInline compiles.
package inline

import "git.sharkk.net/eq2go/packetstruct/packet"

// Count adds one to a field.
func Count(ps *packet.PacketStruct, f packet.Field[uint32]) error { return f.Set(ps, f.Get(ps)+1) }
