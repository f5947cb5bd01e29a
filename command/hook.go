package command

import (
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// A Hook sees each packet of one connection that decodes without a fault, before the next frame of
// either direction is read. The direction is [types.Both] if neither the input nor the struct tells it.
//
// An error means that the connection cannot be followed further. It is reported if more bytes come.
type Hook func(direction types.Direction, p *packet.PacketStruct) error

// WithHook lets a program follow connections whose packets change how later ones are read.
// The command calls start at the beginning of each connection, and may read an input more than once.
//
// Each TCP connection of a capture is one connection, and so is the whole of any other input. The
// entries of a log are then pieces of their direction's stream, which may split and join frames.
// Only an entry that is known to be one frame, as in a log with an opcode in each header, passes no filter.
func WithHook(start func(*Connection) Hook) Option {
	return Option{func(t *tool) {
		t.startHook = nil
		if start != nil {
			t.startHook = func(link *workbench.Link) workbench.Hook { return start(&Connection{link}) }
		}
	}}
}

// Connection is a connection that the command is reading. Only its [Hook], and the function
// that returns the hook, may use it.
type Connection struct{ link *workbench.Link }

// SetState changes the state of both directions, from the next frame on. The error matches [frame.ErrState].
func (c *Connection) SetState(state string) error { return c.link.SetState(state) }

// AddFilter passes all that follows the last frame of a direction through a filter, as
// [frame.Reader.AddFilter] does. With [types.Both], the two directions share the function.
func (c *Connection) AddFilter(direction types.Direction, filter frame.ReadFilter) {
	c.link.AddFilter(direction, filter)
}
