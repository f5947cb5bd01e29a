package construct

import (
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
)

// This file holds the elements that wrap other fields: groups and zlib blocks.

// group is lowered only if it is a block. The compiler flattens any other.
func group() Construct {
	return Construct{
		read: func(r attr.Reader, f *schema.Field) {
			readSize(r, f)
			readPrefix(r, f)
			f.Codec = r.Codec(codec)
			if f.Text.Prefix == 0 {
				readLength(r, f)
			} else if r.Has(Length) {
				r.Value(Length)
				r.Ignore(Length, "the Prefix gives the length")
			}
		},
		lower: func(s *Site) step.Step {
			if length := s.Def.Text.Length; length > 0 {
				s.Length = step.Number(number.Uint(uint64(length)))
			}
			return s.block(s.Content)
		},
		describe: func(f *schema.Field, d *details) {
			d.add(f.Text.Prefix > 0, "bytes in the group")
			describeLength(f, d)
		},
	}
}

// block wraps content in the element's codec, its length or its prefix.
func (s *Site) block(content []step.Step) *step.Block {
	b := &step.Block{Name: s.Value.Name, Rule: prefixOf(s.Def), Steps: content, Length: s.Length, Unit: s.Def.Text.Encoding.Unit()}
	if s.Def.Codec != nil {
		b.Rule, b.Inflates = bytesCodec{codecRule{s.Def.Codec}}, true
	}
	return b
}

// wrap puts a span into a block, if a codec or a field says where it ends.
func (s *Site) wrap(span *step.Span) step.Step {
	if s.Def.Codec == nil && s.Def.LengthFrom == "" {
		return span
	}
	return s.block([]step.Step{span})
}

// lengthPrefix is the rule of content behind its length. It is framed as raw text is, so
// without a prefix it takes all the bytes that it is given.
type lengthPrefix struct{ form buffer.Text }

func prefixOf(f *schema.Field) lengthPrefix {
	return lengthPrefix{buffer.Text{Prefix: f.Text.Prefix, Order: f.Text.Order}}
}

func (p lengthPrefix) Size(content step.Size) step.Size {
	size := SizeOf(p.form.Count()).Then(content).Then(step.Exactly(0))
	size.Stretches, size.NeedsEnd, size.TakesAll = true, false, false
	size.Varies = size.Varies || p.form.Prefix == 0
	return size
}

func (p lengthPrefix) Reserve() int { return p.form.Count().MinSize() }

func (p lengthPrefix) Seal(dst []byte, at int) ([]byte, error) {
	if p.form.Prefix == 0 {
		return dst, nil
	}
	return p.form.Count().PutLength(dst, at, len(dst)-at-p.Reserve())
}

func (p lengthPrefix) Open(src []byte, _ int) (step.Opened, error) {
	content, n, err := p.form.Consume(src)
	return step.Opened{Content: content, Size: n, Stated: uint64(len(content))}, err
}

var empty = attr.NewOfData("Empty", "it needs a zlib block with a Prefix")

// EmptyForms lists the values of Empty, and whether each writes the prefix of empty content.
var EmptyForms = attr.Words[bool]{{Name: "nothing", Value: false}, {Name: "prefix", Value: true}}

func zlib() Construct {
	return Construct{
		read: func(r attr.Reader, f *schema.Field) {
			readSize(r, f)
			readPrefix(r, f)
			if r.Has(Prefix) {
				f.KeepsPrefix = attr.OneOf(r, empty, EmptyForms, false)
			}
		},
		lower: func(s *Site) step.Step {
			return &step.Block{Name: s.Value.Name, Rule: zlibRule{prefixOf(s.Def), s.Def.KeepsPrefix}, Steps: s.Content, Inflates: true}
		},
		describe: func(f *schema.Field, d *details) {
			d.add(f.Text.Prefix > 0, "%s inflated size", prefixName(f))
			d.add(f.KeepsPrefix, "also when empty")
		},
	}
}

// zlibRule is the rule of compressed content, behind its inflated size if the prefix has a
// width. Empty content has no stream, and only with keepsPrefix a size.
type zlibRule struct {
	lengthPrefix
	keepsPrefix bool
}

func (zlibRule) Size(step.Size) step.Size { return step.ToEnd() }

func (z zlibRule) Seal(dst []byte, at int) (_ []byte, err error) {
	size := len(dst) - at - z.Reserve()
	if size == 0 && !z.keepsPrefix {
		return dst[:at], nil
	}
	dst, err = z.lengthPrefix.Seal(dst, at)
	if size == 0 {
		return dst, err
	}
	start := len(dst) - size
	return buffer.AppendZlib(dst[:start], dst[start:]), err
}

func (z zlibRule) Open(src []byte, limit int) (step.Opened, error) {
	if len(src) == 0 {
		return step.Opened{Made: true}, nil
	}
	start := 0
	if z.form.Prefix > 0 {
		stated, n, err := z.form.Count().ConsumeLength(src)
		switch {
		case err != nil:
			return step.Opened{}, err
		case stated > uint64(limit):
			return step.Opened{}, fmt.Errorf("zlib data that states %d bytes is %w of %d", stated, buffer.ErrLimit, limit)
		case stated == 0 && n == len(src):
			return step.Opened{Made: true, Size: n}, nil
		}
		start, limit = n, int(stated) // More would be refused anyway.
	}
	content, n, err := buffer.ConsumeZlib(src[start:], limit)
	if err == nil && start > 0 && len(content) != limit {
		err = fmt.Errorf("%w: zlib data inflates to %d bytes, not the %d that it states", buffer.ErrMalformed, len(content), limit)
	}
	return step.Opened{Content: content, Made: true, Size: start + n, Stated: uint64(len(content))}, err
}
