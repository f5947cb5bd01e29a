package workbench

import (
	"cmp"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/dump"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// split emits the frames of a dump. An entry of a log is one frame, whatever the length
// table says, so that a wrong length shows as bytes missing or left over.
func (s *source) split(p Packet, d dump.Packet, registry *frame.Registry, emit func(Packet)) {
	data := p.Data
	cut := registry.Cut
	if d.Opening || s.startsWithOpening(p, false) {
		cut = registry.CutFirst
	}
	for first := true; !s.stopped && (first || len(data) > 0); first, cut = false, registry.Cut {
		offset := len(p.Data) - len(data)
		f, rest, err := cut(p.Direction, s.client, data)
		if err != nil || d.HasOpcode {
			f.Bytes, rest = data, nil
		}
		next := framed(p, f, err)
		next.Client = s.client
		if next.Err != nil {
			next.Err = fmt.Errorf("byte %d: %w", offset, next.Err)
		}
		if p.InLog() && s.Client == types.Latest {
			s.client = cmp.Or(s.announcedVersion(next), s.client)
		}
		emit(next)
		data = rest
	}
}

// framed returns p with the bytes and struct of a frame. If a faulty frame has a struct, its
// error is dropped: the decoder will find the fault, and can show the fields before it.
func framed(p Packet, f frame.Frame, err error) Packet {
	p.Data = f.Bytes
	p.Header = Header{Opcode: f.Opcode, HasOpcode: !f.Opening && (err == nil || f.Name != ""), HasSubcommand: f.HasSubcommand}
	switch {
	case errors.Is(err, frame.ErrAmbiguous):
		p.Err = needError{err, ErrNeedDirection}
	case f.Name != "":
		p.Structs = []string{f.Name}
	case err != nil:
		p.Err = err
	default:
		p.Opcode, p.Note = fmt.Sprintf("0x%02X", f.Opcode), "no struct has this opcode and length"
	}
	return p
}

// needError makes an error match one of the ErrNeed errors, without changing its text.
type needError struct {
	error
	need error
}

func (e needError) Unwrap() []error { return []error{e.error, e.need} }

// isFrames reports whether the bytes of p are whole frames and nothing else.
func (b *Bench) isFrames(p Packet) bool {
	var err error
	for data := p.Data; len(data) > 0 && err == nil; {
		_, data, err = b.registry.Cut(p.Direction, p.Client, data)
	}
	return err == nil
}

// startsWithOpening reports whether p starts with the opening frame of a connection. Any
// bytes would parse as that frame, so a login must follow it. With mayStandAlone, it is
// also enough that nothing follows.
func (b *Bench) startsWithOpening(p Packet, mayStandAlone bool) bool {
	opening, rest, err := b.registry.CutFirst(p.Direction, p.Client, p.Data)
	if err != nil || !opening.Opening {
		return false
	}
	next, _, err := b.registry.Cut(p.Direction, p.Client, rest)
	return (err == nil && isLogin(next.Name) || mayStandAlone && len(rest) == 0) && !b.isFrames(p)
}
