package serve

import (
	"fmt"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/bind"
)

// Compose writes a value in the layout of the connection's client version. The value starts as
// a packet in which nothing is set would be read, so it has the defaults of its definition, and
// fill sets the rest. That function runs while nothing else is being sent, so it should do no
// more than set fields. A struct that cannot be read needs [Send], and so does one that cannot be
// written with nothing set, such as one whose Switch has no case for its default.
func Compose[T Message](c *Conn, fill func(*T)) error {
	if fill == nil {
		fill = func(*T) {}
	}
	return sending(c, func(s *sender[T]) error {
		err := s.setDefaults(c)
		if err == nil {
			fill(&s.value)
		}
		return err
	})
}

// Send is [Compose] for a value that is complete. Every field is written as it is, so one that a
// struct literal leaves out is 0, whatever its default.
func Send[T Message](c *Conn, value T) error {
	return sending(c, func(s *sender[T]) error {
		s.value = value
		return nil
	})
}

// sending writes the value that prepare gives a sender.
func sending[T Message](c *Conn, prepare func(*sender[T]) error) error {
	if c == nil || c.protocol == nil {
		return errNoConn
	}
	c.sending.Lock()
	defer c.sending.Unlock()
	s, err := senderOf[T](c)
	if err != nil {
		return err
	}
	defer s.forget()
	if err := prepare(s); err != nil {
		return err
	}
	return c.writer.WritePacket(s)
}

// sender writes the values of one type on one connection. It holds each while that is
// encoded, so that the caller's own need not be allocated.
type sender[T Message] struct {
	codec *bind.Codec[T]
	value T
	// blank is the packet in which nothing has been set, once that has been needed.
	blank []byte
}

func senderOf[T Message](c *Conn) (*sender[T], error) {
	if set := c.protocol.store.Current(); set != c.sendersSet {
		c.sendersSet = set
		clear(c.senders)
	}
	if s, ok := c.senders[reflect.TypeFor[T]()].(*sender[T]); ok {
		return s, nil
	}
	b, err := bindingOf[T](c.protocol)
	if err != nil {
		return nil, err
	}
	codec, err := b.codecs.For(c.client)
	if err == nil {
		err = c.protocol.checkDirection(b.name, c.protocol.outgoing)
	}
	if err != nil {
		return nil, err
	}
	s := &sender[T]{codec: codec}
	c.senders[reflect.TypeFor[T]()] = s
	return s, nil
}

// AppendTo implements frame.Packet.
func (s *sender[T]) AppendTo(dst []byte) ([]byte, error) { return s.codec.Append(dst, &s.value) }

// Name lets the writer refuse a struct of another state.
func (s *sender[T]) Name() string { return s.value.StructName() }

// forget lets go of the caller's strings and slices.
func (s *sender[T]) forget() { s.value = *new(T) }

// setDefaults reads the value from a blank packet. So the defaults are those of the definition
// that is loaded now, and not those from which T was generated.
func (s *sender[T]) setDefaults(c *Conn) error {
	if s.blank == nil {
		p, err := c.protocol.builder.GetStruct(s.value.StructName(), c.client)
		if err == nil {
			s.blank, err = p.Serialize()
		}
		if err != nil {
			return fmt.Errorf("serve: Compose needs a packet that can be written with nothing set, so use Send: %w", err)
		}
	}
	_, err := s.codec.Decode(s.blank, &s.value) // It must copy, because the caller may write into a slice.
	return err
}
