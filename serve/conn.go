package serve

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Conn is one connection. One goroutine serves it, and its handlers run there. [Send], [Compose]
// and [Conn.WithWriter] may be called from any goroutine, and the other methods only from that one.
type Conn struct {
	protocol *protocol
	registry *frame.Registry // of the present state
	reader   *frame.Reader
	// bind makes the handler of a struct for the client version and the definitions of now.
	bind func(name string) (handler, error)
	// routes holds the handlers that have been made for the definitions in set. The last
	// one used for each low byte of an opcode is also in recent.
	set    *catalog.Set
	routes map[string]*route
	recent [256]*route

	// message is the frame that ServeMessage is handling. Otherwise it has no Bytes.
	message  frame.Frame
	leftOver int

	// sending guards the rest. The goroutine that serves may read the client version without it.
	sending sync.Mutex
	client  types.Version
	writer  *frame.Writer
	// senders holds a *sender for each type that has been sent with the definitions in sendersSet.
	senders    map[reflect.Type]frame.Packet
	sendersSet *catalog.Set
}

type route struct {
	name   string
	handle handler
}

// NewConn returns a connection that reads from r and writes to w, with one Write for each frame.
// Its handlers are given state. The reader may be nil if only [Conn.ServeMessage] is used.
func (m *Mux[S]) NewConn(r io.Reader, w io.Writer, client types.Version, state S) *Conn {
	if m == nil || m.protocol == nil {
		m = NewMux[S](nil, types.Both) // It has no protocol, and every call will say so.
	}
	c := &Conn{
		protocol: m.protocol, registry: m.registry, client: client, routes: map[string]*route{}, senders: map[reflect.Type]frame.Packet{},
		reader: frame.NewReader(r, m.registry, m.incoming, client),
		writer: frame.NewWriter(w, m.registry, m.outgoing, client),
	}
	c.bind = func(name string) (handler, error) {
		switch {
		case m.handlers[name] != nil:
			return m.handlers[name](c, state)
		case m.others != nil:
			return func(f *frame.Frame) error { return m.others(state, f) }, nil
		}
		return func(*frame.Frame) error { return nil }, nil
	}
	return c
}

var errNoConn = errors.New("serve: the connection does not come from NewConn")

// Serve calls [Conn.ServeNext] until the connection ends. It goes on after a violation, of
// which the reader allows only so many. It returns nil at the end of the stream, and when a
// handler returns [io.EOF].
func (c *Conn) Serve() error {
	for {
		switch err := c.ServeNext(); {
		case err == nil || errors.Is(err, frame.ErrViolation):
		case errors.Is(err, io.EOF) && !errors.Is(err, frame.ErrDisconnect):
			return nil
		default:
			return err
		}
	}
}

// ServeNext reads one frame and calls its handler. It returns the error of [frame.Reader.Next],
// or else that of the handler. A body that does not parse is a violation.
func (c *Conn) ServeNext() error {
	if c == nil || c.protocol == nil {
		return errNoConn
	}
	f, err := c.reader.NextUnparsed()
	if err != nil {
		return err
	}
	return c.dispatch(f)
}

// ServeMessage calls the handler for a message that the transport has already framed, as
// WebSocket does. A message that is no frame, or does not parse, gives an error that matches
// [frame.ErrViolation]. Those are not counted, so the caller decides when to hang up.
func (c *Conn) ServeMessage(message []byte) (err error) {
	if c == nil || c.protocol == nil {
		return errNoConn
	}
	defer func() { c.message = frame.Frame{} }()
	c.message, err = c.registry.Lookup(c.protocol.incoming, c.client, message)
	switch {
	case errors.Is(err, frame.ErrProtocol):
		return err
	case err != nil:
		return fmt.Errorf("%w: %w", frame.ErrViolation, err)
	}
	return c.dispatch(&c.message)
}

func (c *Conn) dispatch(f *frame.Frame) error {
	r := c.recent[byte(f.Opcode)]
	if r == nil || r.name != f.Name || !c.protocol.store.Holds(c.set) {
		var err error
		r, err = c.route(f.Name)
		if err != nil {
			return err
		}
		c.recent[byte(f.Opcode)] = r
	}
	return r.handle(f)
}

func (c *Conn) route(name string) (*route, error) {
	if set := c.protocol.store.Current(); set != c.set {
		c.set = set
		clear(c.routes)
		clear(c.recent[:])
	}
	if c.routes[name] == nil {
		handle, err := c.bind(name)
		if err != nil {
			return nil, err
		}
		c.routes[name] = &route{name, handle}
	}
	return c.routes[name], nil
}

// Reject makes a violation of the frame that is being handled. A handler returns its result,
// which is nil for a nil cause.
func (c *Conn) Reject(cause error) error {
	if cause != nil && c.message.Bytes != nil {
		return fmt.Errorf("%w: %w", frame.ErrViolation, cause)
	}
	return c.reader.Reject(cause)
}

// LeftOver tells a handler of [Handle] how many bytes its frame has after the last field.
func (c *Conn) LeftOver() int { return c.leftOver }

// Client returns the client version.
func (c *Conn) Client() types.Version { return c.client }

// SetClient changes the client version in both directions, from the next frame on.
func (c *Conn) SetClient(client types.Version) {
	c.sending.Lock()
	defer c.sending.Unlock()
	if client != c.client {
		c.client, c.set, c.sendersSet = client, nil, nil
		c.reader.SetClient(client)
		c.writer.SetClient(client)
	}
}

// SetState changes the state of the protocol in both directions, from the next frame on. The error
// matches [frame.ErrState].
func (c *Conn) SetState(state string) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	registry, err := c.registry.InState(state)
	if err != nil {
		return err
	}
	c.registry = registry
	return cmp.Or(c.reader.SetState(state), c.writer.SetState(state))
}

// Reader returns the reader, for changing its rules or adding a filter. Change the client
// version with [Conn.SetClient], and the state with [Conn.SetState].
func (c *Conn) Reader() *frame.Reader { return c.reader }

// WithWriter calls use while nothing else is being sent, for writing raw frames and instances
// or for adding a filter. The function must not call [Send] on this connection.
func (c *Conn) WithWriter(use func(*frame.Writer) error) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	return use(c.writer)
}
