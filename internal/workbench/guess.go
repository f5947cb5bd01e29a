package workbench

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/catalog"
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

// Guess ranks every version of the structs that a packet may be, best first. If the
// packet names none, it ranks every struct that may travel its way: in the client's
// version, or in all of them if the client is not known.
func (b *Bench) Guess(p Packet) []Fit {
	p.Err = nil
	variants := b.candidates(p)
	fits := make([]Fit, len(variants))
	// Most of the work is compiling each layout for its first use.
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(variants)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(fits)); i = next.Add(1) - 1 {
				fits[i] = b.decodeAs(p, variants[i], variants[i].From).Fit()
			}
		})
	}
	workers.Wait()
	fits = slices.DeleteFunc(fits, func(f Fit) bool { return f.Values == nil })
	slices.SortStableFunc(fits, byScore)
	return fits
}

// Fit says how well the struct of a report fits.
func (r *Report) Fit() Fit {
	if r.Values == nil {
		return Fit{Report: r, Why: r.Summary()}
	}
	e := r.weigh()
	return Fit{Report: r, Client: r.from, Score: e.score, Why: e.why(r)}
}

func byScore(a, b Fit) int { return cmp.Compare(b.Score, a.Score) }

// candidates lists the layouts to try, in the order that settles a tie: of each
// struct the client's own version, and then the others from the newest down.
func (b *Bench) candidates(p Packet) (variants []*catalog.Variant) {
	names, open := p.Structs, len(p.Structs) == 0
	if open {
		names = slices.Collect(b.set.Names())
	}
	for _, name := range names {
		family := b.set.Family(name)
		if family == nil {
			continue
		}
		own := family.Find(b.set.Options.Wrap(p.Client))
		if own != nil {
			variants = append(variants, own)
		}
		for i := len(family.Variants) - 1; i >= 0 && (!open || p.Client == types.Latest); i-- {
			if v := &family.Variants[i]; v != own {
				variants = append(variants, v)
			}
		}
	}
	return slices.DeleteFunc(variants, func(v *catalog.Variant) bool {
		return open && !v.Struct.Framing.Direction.Matches(p.Direction)
	})
}

// best returns the report that fits best, and of equals the first.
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
	// The opcode has already vouched for these structs, so the length counts first.
	return slices.MinFunc(fits, func(a, b Fit) int {
		return cmp.Or(cmp.Compare(b.Outcome().rank(), a.Outcome().rank()), byScore(a, b))
	}).Report
}

func (o Outcome) rank() int { return slices.Index([]Outcome{Failed, Raw, LeftOver, Exact}, o) }
