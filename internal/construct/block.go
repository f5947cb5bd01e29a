package construct

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds the elements that wrap other fields: groups and zlib blocks.

func readBlock(r attr.Reader, f *schema.Field) {
	readSize(r, f)
	f.Text.Prefix = readPrefix(r)
}

// group is lowered only if it has a prefix. The compiler flattens any other.
func group() Construct {
	return Construct{
		read: readBlock,
		lower: func(s *Site) step.Step {
			return &step.Block{Name: s.Value.Name, Rule: prefixOf(s.Def), Steps: s.Content}
		},
		describe: func(_ *schema.Field, d *details) { d.add(true, "bytes in the group") },
	}
}

// lengthPrefix is the rule of content behind its length. It is framed as raw text is.
type lengthPrefix struct{ form buffer.Text }

func prefixOf(f *schema.Field) lengthPrefix {
	return lengthPrefix{buffer.Text{Prefix: f.Text.Prefix, Order: f.Text.Order}}
}

func (p lengthPrefix) Size(content step.Size) step.Size {
	size := step.Exactly(p.Reserve()).Then(content).Then(step.Exactly(0))
	size.Stretches, size.NeedsEnd, size.TakesAll = true, false, false
	return size
}

func (p lengthPrefix) Reserve() int { return int(p.form.Prefix) }

func (p lengthPrefix) Seal(dst []byte, at int) ([]byte, error) {
	start := at + p.Reserve()
	return dst, p.form.Order.PutLength(dst[at:start], len(dst)-start)
}

func (p lengthPrefix) Open(src []byte, _ int) (step.Opened, error) {
	content, n, err := p.form.Consume(src)
	return step.Opened{Content: content, Size: n, Stated: uint64(len(content))}, err
}

func zlib() Construct {
	return Construct{
		read: readBlock,
		lower: func(s *Site) step.Step {
			return &step.Block{Name: s.Value.Name, Rule: zlibRule{prefixOf(s.Def)}, Steps: s.Content, Inflates: true}
		},
		describe: func(f *schema.Field, d *details) { d.add(f.Text.Prefix > 0, "u%d inflated size", 8*f.Text.Prefix) },
	}
}

// zlibRule is the rule of compressed content, behind its inflated size if the prefix has a
// width. Empty content takes no bytes at all.
type zlibRule struct{ lengthPrefix }

func (zlibRule) Size(step.Size) step.Size { return step.ToEnd() }

func (z zlibRule) Seal(dst []byte, at int) (_ []byte, err error) {
	start := at + z.Reserve()
	if len(dst) == start {
		return dst[:at], nil
	}
	if start > at {
		dst, err = z.lengthPrefix.Seal(dst, at)
	}
	return buffer.AppendZlib(dst[:start], dst[start:]), err
}

func (z zlibRule) Open(src []byte, limit int) (step.Opened, error) {
	if len(src) == 0 {
		return step.Opened{}, nil
	}
	width := z.Reserve()
	if width > 0 {
		stated, err := z.form.Order.ConsumeUint(src, width)
		if err != nil {
			return step.Opened{}, err
		}
		if stated > uint64(limit) {
			return step.Opened{}, fmt.Errorf("zlib data that states %d bytes is %w of %d", stated, buffer.ErrLimit, limit)
		}
		limit = int(stated) // More would be refused anyway.
	}
	content, n, err := buffer.ConsumeZlib(src[width:], limit)
	if err == nil && width > 0 && len(content) != limit {
		err = fmt.Errorf("%w: zlib data inflates to %d bytes, not the %d that it states", buffer.ErrMalformed, len(content), limit)
	}
	return step.Opened{Content: content, Size: width + n, Stated: uint64(len(content))}, err
}
