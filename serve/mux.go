// Package serve connects the Go types that "packetstruct gen" writes with a connection. A [Mux]
// holds a function for each type that can arrive. A [Conn] reads frames and calls those
// functions, and [Compose] and [Send] write a value in the layout of the connection's client version.
//
// Nothing is allocated for a frame but its strings, the content of its zlib blocks, and any
// optional field that the frame before it lacked. A reload of the builder takes effect with the
// next frame. A client can use the package just as a server does.
package serve

import (
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Message is a generated type, or any other tagged struct that names its definition.
type Message interface{ StructName() string }

// Mux holds the handlers of one side of a protocol. S is what a program keeps for each
// connection, such as a pointer to its session, and every handler is given it.
//
// Register all handlers before the first call of [Mux.NewConn]. After that, a Mux is safe for
// concurrent use.
type Mux[S any] struct {
	*protocol
	handlers map[string]binder[S] // by the name of the struct
	others   func(S, *frame.Frame) error
}

// binder returns the function that handles the frames of one struct on a connection.
type binder[S any] func(*Conn, S) (handler, error)

type handler func(*frame.Frame) error

// NewMux returns a mux for frames that arrive in a direction: [types.ToServer] in a server,
// and [types.ToClient] in a client.
func NewMux[S any](sb *builder.StructBuilder, incoming types.Direction) *Mux[S] {
	return &Mux[S]{protocol: newProtocol(sb, incoming), handlers: map[string]binder[S]{}}
}

var errNoMux = errors.New("serve: the mux does not come from NewMux")

// Handle registers the function for the frames of T. It fails if T already has one, if T does
// not bind to every version of its struct, or if that struct never arrives at this side.
//
// The value is reused once the function returns, so copy the slices and pointers that you keep.
// Its strings stay valid. An error of the function is returned by [Conn.ServeNext].
func Handle[S any, T Message](m *Mux[S], handle func(S, *T) error) error {
	switch {
	case m == nil || m.protocol == nil:
		return errNoMux
	case handle == nil:
		return errors.New("serve: the handler is nil")
	}
	b, err := checked[T](m.protocol, m.incoming)
	if err != nil {
		return err
	}
	if m.handlers[b.name] != nil {
		return fmt.Errorf("serve: %s already has a handler", b.name)
	}
	m.handlers[b.name] = func(c *Conn, state S) (handler, error) {
		codec, err := b.codecs.For(c.client)
		var own *T
		if !b.isShared {
			own = new(T)
		}
		return func(f *frame.Frame) error {
			value := own
			if value == nil {
				value = b.values.Get().(*T)
			}
			n, err := codec.Decode(f.Bytes, value)
			if err == nil {
				c.leftOver = len(f.Bytes) - n
				err = handle(state, value)
			} else {
				err = c.Reject(err)
			}
			if own == nil {
				b.values.Put(value)
			}
			return err
		}, err
	}
	return nil
}

// HandleOthers registers the function for raw frames, whose Name is empty, and for the frames
// of structs that have no handler. Without it, all those are passed over. The frame is valid
// until the function returns.
func (m *Mux[S]) HandleOthers(handle func(S, *frame.Frame) error) { m.others = handle }

// CheckSend reports at start-up that T does not bind to every version of its struct, or that the
// struct is never sent from this side. The length of each frame is checked when it is sent.
func CheckSend[T Message, S any](m *Mux[S]) error {
	if m == nil || m.protocol == nil {
		return errNoMux
	}
	_, err := checked[T](m.protocol, m.outgoing)
	return err
}
