package step

// Size is what is known of the bytes of some steps before any value is. The zero Size is
// that of no steps.
type Size struct {
	// The steps take at least lead bits. If aligned is set, they then go on at a byte
	// boundary, and take at least rest more bits.
	lead, rest int64
	aligned    bool
	// startsInByte is set if the steps may begin in the spare bits of a byte.
	startsInByte bool

	// Varies is set if the size depends on values.
	Varies bool
	// Stretches is set if a peer can make the steps longer by stating a larger length.
	Stretches bool
	// NeedsEnd is set if what the steps read may depend on where the input ends.
	NeedsEnd bool
	// TakesAll is set if the steps always read to the end of the input.
	TakesAll bool
}

// mostBits is where sizes stop growing, so that arrays in arrays cannot overflow them.
const mostBits = 1 << 44

// Exactly returns the size of n whole bytes.
func Exactly(n int) Size { return Size{rest: 8 * int64(n), aligned: true} }

// AtLeast returns the size of n or more whole bytes.
func AtLeast(n int) Size { return Size{rest: 8 * int64(n), aligned: n > 0, Varies: true} }

// ToEnd returns the size of all the bytes that are left.
func ToEnd() Size { return Size{Varies: true, NeedsEnd: true, TakesAll: true} }

// LeastBits returns the fewest bits that the steps take, wherever in a byte they start.
func (s Size) LeastBits() int64 { return s.lead + s.rest }

// EndBit returns the earliest bit at which the steps end, if they start at a byte boundary.
func (s Size) EndBit() int64 { return Exactly(0).Then(s).rest }

// LeastBytes returns the fewest bytes that the steps touch, if they start at a byte boundary.
func (s Size) LeastBytes() int64 { return wholeBytes(s.EndBit()) / 8 }

// FitsIn reports whether the steps are to be read from the spare bits of the last byte of
// the input. Zeros there may be padding, so they count only if they surely are enough.
func (s Size) FitsIn(spare int, allZero bool) bool {
	return s.startsInByte && s.lead <= int64(spare) && s.rest == 0 && spare > 0 && (!allZero || !s.Varies)
}

func wholeBytes(bits int64) int64 { return (bits + 7) &^ 7 }

// Then returns the size of the steps followed by others.
func (s Size) Then(next Size) Size {
	s.startsInByte = s.startsInByte || !s.aligned && next.startsInByte
	switch {
	case !s.aligned:
		s.lead, s.rest, s.aligned = min(s.lead+next.lead, mostBits), next.rest, next.aligned
	case !next.aligned:
		s.rest = min(s.rest+next.lead, mostBits)
	default:
		s.rest = min(wholeBytes(s.rest+next.lead)+next.rest, mostBits)
	}
	return s.with(next)
}

func (s Size) with(other Size) Size {
	s.Varies, s.Stretches = s.Varies || other.Varies, s.Stretches || other.Stretches
	s.NeedsEnd, s.TakesAll = s.NeedsEnd || other.NeedsEnd, s.TakesAll || other.TakesAll
	return s
}

// Times returns the size of n repetitions.
func (s Size) Times(n int) (total Size) {
	for ; n > 0; n, s = n/2, s.Then(s) {
		if n%2 == 1 {
			total = total.Then(s)
		}
	}
	return total
}

// Or returns the size of steps that are either these or others.
func (s Size) Or(other Size) Size {
	least := Size{lead: min(s.lead, other.lead), startsInByte: s.startsInByte || other.startsInByte, Varies: true}
	switch {
	case s.aligned && other.aligned:
		least.rest, least.aligned = min(s.rest, other.rest), true
	case s.aligned || other.aligned:
		least.lead = min(s.LeastBits(), other.LeastBits())
	}
	least = least.with(s).with(other)
	least.TakesAll = s.TakesAll && other.TakesAll
	return least
}

// OrEnd returns the size of steps before or in which the input may end.
func (s Size) OrEnd() Size {
	s = s.Or(Size{})
	s.NeedsEnd = true
	return s
}

// SizeOf returns the size of a list of steps.
func SizeOf(steps []Step) (total Size) {
	for _, s := range steps {
		total = total.Then(s.Size())
	}
	return total
}

// Size implements [Step].
func (s *Move) Size() Size { return Exactly(s.Count * int(s.Wire.Width)) }

// Size implements [Step].
func (s *Integer) Size() Size { return s.Rule.Size().Times(s.Count) }

// Size implements [Step].
func (s *Bits) Size() Size {
	return Size{lead: int64(s.Count) * int64(s.Wire.Bits), aligned: s.Count == 0, startsInByte: s.Count > 0}
}

// Size implements [Step].
func (s *Span) Size() Size { return s.Rule.Size() }

// Size implements [Step].
func (s *Call) Size() Size { return s.Rule.Size() }

// Size implements [Step].
func (s *If) Size() Size {
	size := SizeOf(s.Then).Or(SizeOf(s.Else))
	size.NeedsEnd = size.NeedsEnd || s.Cond.NeedsEnd
	return size
}

// Size implements [Step].
func (s *Loop) Size() Size {
	optional := s.Row.Size.Or(Size{})
	switch {
	case s.Chained:
		return s.Row.Size.Then(optional)
	case s.Sentinel != nil && s.Sentinel.Optional:
		return optional.Then(Exactly(len(s.Sentinel.Bytes)).OrEnd())
	case s.Sentinel != nil:
		return optional.Then(Exactly(len(s.Sentinel.Bytes)))
	case s.Count == nil:
		return optional.Then(ToEnd())
	case s.Count.Op != Const:
		return optional
	}
	return s.Row.Size.Times(int(s.Count.Number.Bits))
}

// Size implements [Step].
func (s *Block) Size() Size {
	if s.Length != nil && s.Length.Op == Const {
		return Exactly(int(s.Length.Number.Bits))
	}
	return s.Rule.Size(SizeOf(s.Steps))
}

// Size implements [Step].
func (s *Tail) Size() Size { return SizeOf(s.Steps).OrEnd() }

// Size implements [Step].
func (*NoCase) Size() Size { return Size{} }

// Size implements [Step].
func (*Enter) Size() Size { return Size{} }

// Size implements [Step].
func (*LastRow) Size() Size { return Size{} }

// Size implements [Step].
func (*Set) Size() Size { return Size{} }

// Size implements [Step].
func (*Clear) Size() Size { return Size{} }

// Size implements [Step].
func (*Gap) Size() Size { return Size{} }
