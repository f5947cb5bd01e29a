package peers

import (
	"errors"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// resolver makes the typed fields of a packet, and gathers the errors.
type resolver struct {
	packet *packet.PacketStruct
	err    error
}

func fieldOf[T packet.Scalar](r *resolver, path string) packet.Field[T] {
	f, err := packet.FieldOf[T](r.packet, path)
	r.err = errors.Join(r.err, err)
	return f
}

// registerFields adds the loops that move a T through the typed fields F of one instance.
func registerFields[F, T any](key string, resolve func(*resolver) *F, set, get func(*packet.PacketStruct, *F, *T)) {
	registry[key].Fields = func(w *workload.Workload) (Loops, error) {
		p, err := w.Instance()
		r := resolver{p, err}
		fields, v, buf := resolve(&r), new(T), []byte(nil)
		return Loops{
			Value: v,
			Encode: func(n int) (out []byte, err error) {
				for out = buf; n > 0 && err == nil; n-- {
					p.Reset()
					set(p, fields, v)
					out, err = p.AppendTo(out[:0])
				}
				buf = out
				return out, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					err = p.LoadPacketData(w.Wire)
					get(p, fields, v)
				}
				return errors.Join(err, p.Err())
			},
		}, r.err
	}
}
