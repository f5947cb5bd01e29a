package workbench

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
	"git.sharkk.net/eq2go/packetstruct/internal/schema"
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

const (
	// maxWeighedFailures is how many failed decodes have their values looked at.
	maxWeighedFailures = 48
	manyFields         = 64
	// maxEmptyRows keeps a wrong struct from making thousands of rows out of no bytes.
	maxEmptyRows = 256
)

// Guess ranks every version of the structs that a packet may be, best first. If the
// packet names none, it ranks every struct that may travel its way and is not far too
// long: in the client's version, or in all of them if the client is not known.
func (b *Bench) Guess(p Packet) []Fit {
	p.Err = nil
	variants := b.candidates(p)
	fits := make([]Fit, len(variants))
	inParallel(len(fits), func(i int) {
		t := variants[i].Template()
		if len(p.Structs) == 0 {
			limits := t.Limits
			limits.EmptyRows = maxEmptyRows
			t = engine.NewTemplate(t.Program, t.Versions, t.Mode, limits)
		}
		fits[i].Report = b.decodeWith(p, t, variants[i].From, variants[i].From)
	})
	fits = slices.DeleteFunc(fits, func(f Fit) bool { return f.Values == nil })

	// Tracing costs as much as compiling, and is spared on the failures that got least far,
	// and on large structs that explain little.
	failures := slices.DeleteFunc(slices.Clone(fits), func(f Fit) bool { return f.Err == nil })
	slices.SortStableFunc(failures, func(a, b Fit) int {
		return cmp.Or(cmp.Compare(b.Consumed, a.Consumed), cmp.Compare(a.Definition.Measure.Bytes, b.Definition.Measure.Bytes))
	})
	spared := map[*Report]bool{}
	for _, f := range failures[min(len(failures), maxWeighedFailures):] {
		spared[f.Report] = true
	}
	inParallel(len(fits), func(i int) {
		if r := fits[i].Report; spared[r] || r.Definition.Measure.Fields > manyFields && r.Consumed < len(r.Left()) && len(p.Structs) == 0 {
			fits[i] = r.fit(r.weigh(nil))
		} else {
			fits[i] = r.Fit()
		}
	})
	slices.SortStableFunc(fits, byScore)
	return fits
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
		return open && (!v.Struct.Framing.Direction.Matches(p.Direction) || leastBytes(v.Struct.Fields) > len(p.Data)*3/2+32)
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

// leastBytes is a low estimate of what fields take, made without compiling them.
func leastBytes(fields []schema.Field) (n int) {
	for i := range fields {
		switch f := &fields[i]; {
		case f.If != nil, f.Classic != nil, f.Bits > 0:
		case f.Struct != nil:
			n += f.Size * leastBytes(f.Struct.Fields)
		case f.Threshold > 0 || f.Type.Width() == 0:
		default:
			n += f.Size * f.Type.Width()
		}
	}
	return n
}
