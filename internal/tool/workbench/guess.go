package workbench

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/survey"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Fit is how well one version of a struct fits a packet.
type Fit struct {
	*Report
	// Client is the lowest client that has this layout.
	Client types.Version
	// Score orders the fits of one packet, and means nothing by itself.
	Score float64
	Why   string
}

// HasOtherOpcode reports whether the struct is a frame that fails at its first byte or at its opcode.
func (f Fit) HasOtherOpcode() bool {
	failure := f.Failure()
	return failure != nil && f.Definition.Framing.HasOpcode() && (f.Consumed == 0 || failure.Field == OpcodePath || failure.Field == OpcodeField)
}

const (
	// maxWeighedFailures is how many failed decodes have their values looked at.
	maxWeighedFailures = 48
	// manyFields is the number of fields above which a struct counts as large.
	manyFields = 64
)

// Guess ranks every version of the structs that a packet names, best first. If it names
// none, Guess ranks every struct that has the packet's direction and is not far too long.
// It then tries only the client's version, unless the client is not known.
func (b *Bench) Guess(p Packet) []Fit { return b.guess(p, true) }

// GuessOnce is [Bench.Guess] for a program that asks only once. It keeps no compiled
// layout, which over a large set saves most of the memory, and so its fits have no Values.
func (b *Bench) GuessOnce(p Packet) []Fit { return b.guess(p, false) }

func (b *Bench) guess(p Packet, keep bool) []Fit {
	p.Err, p.Wire = nil, nil
	variants := b.candidates(p)
	fits := make([]Fit, len(variants))
	// Tracing costs as much as compiling. It is skipped for the failures that read the
	// fewest bytes, and for large structs that leave more than half of the packet unread.
	explainsLittle := func(r *Report) bool {
		return len(p.Structs) == 0 && r.Consumed < len(r.Left()) && survey.EstimateOf(b.Builder, *r.Definition).Fields > manyFields
	}
	try := func(i int, traceFailure bool) {
		v := variants[i]
		switch r := b.decodeWith(p, v, b.trial(v, p, keep)); {
		case r.Values == nil:
			return
		case r.Err != nil && !traceFailure, explainsLittle(r):
			fits[i] = r.fit(r.weigh(nil))
		default:
			fits[i] = r.Fit()
		}
		if !keep {
			fits[i].Values = nil
		}
	}
	inParallel(len(fits), func(i int) { try(i, false) })

	var failures []int
	sizes := make([]int64, len(fits))
	for i, f := range fits {
		if f.Report != nil && f.Err != nil {
			failures = append(failures, i)
			sizes[i] = survey.EstimateOf(b.Builder, variants[i]).Bytes
		}
	}
	slices.SortStableFunc(failures, func(i, j int) int {
		return cmp.Or(cmp.Compare(fits[j].Consumed, fits[i].Consumed), cmp.Compare(sizes[i], sizes[j]))
	})
	inParallel(min(len(failures), maxWeighedFailures), func(i int) { try(failures[i], true) })

	fits = slices.DeleteFunc(fits, func(f Fit) bool { return f.Report == nil })
	slices.SortStableFunc(fits, byScore)
	return fits
}

// trial returns the packet with which a variant is tried on p.
func (b *Bench) trial(v describe.Variant, p Packet, keep bool) *packet.PacketStruct {
	if len(p.Structs) == 0 {
		return survey.Trial(b.Builder, v, keep)
	}
	ps, _ := b.Builder.GetStruct(v.Name, v.From) // The variant came from this builder.
	return ps
}

func inParallel(n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// Fit says how well the struct of a report fits.
func (r *Report) Fit() Fit {
	if r.Values == nil {
		return Fit{Report: r, Why: r.Summary()}
	}
	return r.fit(r.weigh(r.trace()))
}

func (r *Report) fit(e evidence) Fit {
	return Fit{Report: r, Client: r.Definition.From, Score: e.score, Why: e.why(r)}
}

func byScore(a, b Fit) int { return cmp.Compare(b.Score, a.Score) }

// candidates lists the variants to try, in the order that settles a tie. For each struct,
// the client's own variant comes first, and the others follow from the newest down.
func (b *Bench) candidates(p Packet) (variants []describe.Variant) {
	names, anyStruct := p.Structs, len(p.Structs) == 0
	if anyStruct {
		names = slices.Sorted(slices.Values(b.Builder.StructNames()))
	}
	for _, name := range names {
		own, err := b.Builder.Variant(name, p.Client)
		if err == nil {
			variants = append(variants, own)
		}
		if anyStruct && p.Client != types.Latest {
			continue
		}
		for _, v := range slices.Backward(b.Builder.Variants(name)) {
			if v != own {
				variants = append(variants, v)
			}
		}
	}
	if !anyStruct {
		return variants
	}
	return slices.DeleteFunc(variants, func(v describe.Variant) bool {
		return !v.Framing.Direction.Matches(p.Direction) || !p.State.allows(v) ||
			survey.EstimateOf(b.Builder, v).LeastBytes > len(p.Data)*3/2+32
	})
}

// best returns the report that fits best. In a tie, it returns the first. The others that read as
// many bytes without a fault are its Ties, because the score is only a hint.
func best(reports []*Report) *Report {
	if len(reports) == 1 {
		return reports[0]
	}
	var fits []Fit
	for _, r := range reports {
		if r.Values != nil {
			fits = append(fits, r.Fit())
		}
	}
	if len(fits) == 0 {
		return reports[0]
	}
	// All these structs have the right opcode, so the outcome counts for more than the score.
	winner := slices.MinFunc(fits, func(a, b Fit) int {
		return cmp.Or(cmp.Compare(b.Outcome().rank(), a.Outcome().rank()), byScore(a, b))
	})
	for _, f := range fits {
		if f.Report != winner.Report && f.Outcome() == winner.Outcome() && f.Err == nil && f.Consumed == winner.Consumed {
			winner.Ties = append(winner.Ties, f.Definition.Name)
		}
	}
	return winner.Report
}

func (o Outcome) rank() int { return slices.Index([]Outcome{Failed, Raw, LeftOver, Exact}, o) }
