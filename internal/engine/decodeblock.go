package engine

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func (d *decoder) block(in []byte, pos int, o *op, s stack) int {
	d.spareBits = 0
	defer func() { d.spareBits = 0 }()
	if o.block.Type == types.DataStructZlib {
		return d.zlib(in, pos, o, s)
	}
	content, n, err := o.block.Text.Consume(in[pos:])
	if err != nil {
		return d.fail(o, s, pos, err)
	}
	start := pos + n - len(content)
	if d.trace != nil {
		d.traceFraming(o.path(s), in, pos, start, uint64(len(content)))
	}
	// As in a frame, bytes after the last field are passed over.
	if at := d.run(in[:pos+n], start, o.parts, s); d.err != nil {
		return at
	}
	return pos + n
}

func (d *decoder) zlib(in []byte, pos int, o *op, s stack) int {
	content, n, err := d.inflate(in[pos:], o.block.Text)
	if err != nil {
		return d.fail(o, s, pos, err)
	}
	if d.trace != nil && n > 0 {
		d.traceFraming(o.path(s), in, pos, pos+n, uint64(len(content)))
	}
	outer := *d
	if !d.inBlock {
		d.blockAt, d.inBlock = pos, true
	}
	d.kept, d.keptFrom, d.inputLen = alias(content), 0, len(content)
	at := d.run(content, 0, o.parts, s)
	d.kept, d.keptFrom, d.inputLen, d.inBlock = outer.kept, outer.keptFrom, outer.inputLen, outer.inBlock
	if d.err != nil {
		return at
	}
	return pos + n
}

// inflate reads a zlib block, which is empty when no bytes are left for it.
func (d *decoder) inflate(src []byte, form buffer.Text) (content []byte, n int, err error) {
	if len(src) == 0 {
		return nil, 0, nil
	}
	limit, stated := d.limits.Inflated-d.inflated, uint64(0)
	if form.Prefix > 0 {
		if stated, err = form.Order.ConsumeUint(src, int(form.Prefix)); err != nil {
			return nil, 0, err
		}
		if stated > uint64(limit) {
			return nil, 0, fmt.Errorf("zlib data that states %d bytes is %w of %d", stated, buffer.ErrLimit, d.limits.Inflated)
		}
		limit = int(stated) // More would be refused anyway.
	}
	if content, n, err = buffer.ConsumeZlib(src[form.Prefix:], limit); err != nil {
		return nil, 0, err
	}
	if form.Prefix > 0 && uint64(len(content)) != stated {
		return nil, 0, fmt.Errorf("%w: zlib data inflates to %d bytes, not the %d that it states", buffer.ErrMalformed, len(content), stated)
	}
	d.inflated += len(content)
	return content, int(form.Prefix) + n, nil
}
