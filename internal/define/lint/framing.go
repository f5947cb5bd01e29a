package lint

import (
	"iter"
	"sort"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/lower"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// dispatchKey is what chooses a struct for a frame.
type dispatchKey struct {
	direction     types.Direction
	state         string
	opens         bool
	opcode        uint32
	hasSubcommand bool
	subcommand    uint64
}

// claim is a struct and the clients, from its version up to end, that it serves.
type claim struct {
	*schema.Struct
	end types.Version
}

// maxClaims bounds how many structs of one key are compared with each other.
const maxClaims = 256

func (l *linter) checkFraming() {
	if l.set.Protocol == nil {
		return
	}
	claims := map[dispatchKey][]claim{}
	for _, s := range l.set.Structs {
		if f := &s.Framing; f.ByNameOnly || !f.HasOpcode() && !f.Opens {
			continue
		}
		variants, end := variantsOf(l.set.Family(s.Name), s)
		if len(variants) == 0 {
			continue // It lost a tie, which the loader has reported.
		}
		l.checkClaim(claim{s, end}, claims)
		for _, opcode := range s.Framing.Opcodes {
			l.checkLengths(opcode, variants, end)
		}
	}
}

// variantsOf returns the variants of one definition, and the version of the next.
func variantsOf(family *catalog.Family, s *schema.Struct) (variants []catalog.Variant, end types.Version) {
	all := family.Variants
	first := sort.Search(len(all), func(i int) bool { return all[i].From >= s.Version })
	for i := first; i < len(all); i++ {
		if all[i].Struct != s {
			return all[first:i], all[i].From
		}
	}
	return all[first:], types.Latest
}

// maxKeys bounds the work for structs that have many opcodes in many states.
const maxKeys = 1 << 20

// keysOf yields all that chooses a struct.
func (l *linter) keysOf(f *schema.Framing) iter.Seq[dispatchKey] {
	states, opcodes := l.set.Protocol.States, f.Opcodes
	if states == nil {
		states = []string{""}
	}
	if f.Opens {
		opcodes = []uint32{0}
	}
	return func(yield func(dispatchKey) bool) {
		for _, direction := range [...]types.Direction{types.ToServer, types.ToClient} {
			for _, state := range states {
				for i := 0; i < len(opcodes) && f.Direction.Matches(direction) && f.InState(state); i++ {
					l.keys++
					if l.keys > maxKeys || !yield(dispatchKey{direction, state, f.Opens, opcodes[i], f.HasSubcommand, f.Subcommand}) {
						return
					}
				}
			}
		}
	}
}

func (l *linter) checkClaim(this claim, claims map[dispatchKey][]claim) {
	f := &this.Framing
	var rival *schema.Struct
	for key := range l.keysOf(f) {
		for _, other := range claims[key] {
			if rival == nil && other.Version < this.end && this.Version < other.end {
				rival = other.Struct
			}
		}
		if len(claims[key]) < maxClaims {
			claims[key] = append(claims[key], this)
		}
	}
	if rival != nil {
		l.warn(this.Struct, this.Line, "duplicate-dispatch", `%v claims the same frames as %v, at %s:%d; tell them apart by Direction, State or Subcommand, or give one Dispatch="false"`,
			quoted(this.Name), quoted(rival.Name), rival.File, rival.Line)
	}
}

// checkLengths compares one definition with the rows of the length table that its clients use.
func (l *linter) checkLengths(opcode uint32, variants []catalog.Variant, end types.Version) {
	s := variants[0].Struct
	rows := l.set.Protocol.Lengths[opcode]
	if len(rows) > 1 && rows[0].Length == schema.Variable && s.Framing.Header.Length() == nil {
		rows = rows[1:] // A table calls an opcode variable for the clients that do not know it yet.
	}
	for i := range variants {
		v, until := &variants[i], end
		if i+1 < len(variants) {
			until = variants[i+1].From
		}
		for j, row := range rows {
			if row.From >= until || j+1 < len(rows) && rows[j+1].From <= v.From {
				continue
			}
			if own, agrees := l.compareLength(v, row.Length); !agrees {
				l.warn(s, s.Line, "frame-length", "for client %v, the length of %v is %s, but the Frame at %s:%d says %s",
					max(v.From, row.From), quoted(s.Name), own, row.File, row.Line, lengthText(row.Length))
				return
			}
		}
	}
}

// compareLength reports whether a variant can have a length, and says what its own is.
func (l *linter) compareLength(v *catalog.Variant, length int) (own string, agrees bool) {
	if v.Struct.Framing.Header.Length() != nil {
		return lengthText(schema.Variable), length == schema.Variable
	}
	if length == schema.Variable {
		return `not marked Length="variable"`, false
	}
	l.sized += v.Struct.Measure.Fields
	if l.sized > schema.MaxAllFields {
		return "", true
	}
	size := lower.Size(v.Layout())
	return strconv.FormatInt(size.LeastBytes(), 10), size.Varies || size.LeastBytes() == int64(length)
}

func lengthText(length int) string {
	if length == schema.Variable {
		return "variable"
	}
	return strconv.Itoa(length)
}
