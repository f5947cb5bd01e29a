// Package outbox queues the messages for one client, so that a client that does not
// read never holds up those who write to it.
package outbox

import (
	"bytes"
	"errors"
	"sync"
	"sync/atomic"
)

// A client may fall behind by Size messages, which may hold Bytes bytes in all.
const (
	Size  = 2048
	Bytes = 1 << 20
)

// ErrFull means that a client has fallen too far behind.
var ErrFull = errors.New("the client does not keep up")

// Outbox is an io.Writer that never waits.
type Outbox struct {
	queue  chan []byte
	queued atomic.Int64 // the bytes in the queue
	done   chan struct{}
	hangUp func()
}

// New starts a goroutine that passes each message to send. It calls hangUp once: when
// send fails, when the queue overflows, or on Close.
func New(send func([]byte) error, hangUp func()) *Outbox {
	o := &Outbox{queue: make(chan []byte, Size), done: make(chan struct{}), hangUp: sync.OnceFunc(hangUp)}
	go func() {
		defer close(o.done)
		defer o.hangUp()
		for message := range o.queue {
			o.queued.Add(-int64(len(message)))
			if send(message) != nil {
				return
			}
		}
	}()
	return o
}

// Write queues a copy of one message.
func (o *Outbox) Write(message []byte) (int, error) {
	if o.queued.Add(int64(len(message))) <= Bytes {
		select {
		case o.queue <- bytes.Clone(message):
			return len(message), nil
		default:
		}
	}
	go o.hangUp()
	return 0, ErrFull
}

// Close waits for what is queued to be sent. Nothing may be written after it.
func (o *Outbox) Close() {
	close(o.queue)
	<-o.done
}
