package inspect

import (
	"context"
	"sync/atomic"
)

// progressEvery is how many packets pass between two steps of progress.
const progressEvery = 256

// progress tells how far the request that holds the server's lock has come.
type progress struct{ now atomic.Pointer[progressReply] }

type progressReply struct {
	Input   string  `json:"input"`
	Packets int     `json:"packets"`
	Share   float64 `json:"share"` // from 0 to 1
}

// step notes that so many packets are done. It returns an error if the work is no longer wanted.
func (p *progress) step(ctx context.Context, in *input, packets int, share float64) error {
	if packets%progressEvery != 0 {
		return nil
	}
	p.now.Store(&progressReply{in.id, packets, share})
	return ctx.Err()
}

func (p *progress) end() { p.now.Store(nil) }

func (p *progress) report(context.Context, struct{}) (progressReply, error) {
	if now := p.now.Load(); now != nil {
		return *now, nil
	}
	return progressReply{}, nil
}
