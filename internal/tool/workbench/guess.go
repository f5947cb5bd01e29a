package workbench

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/engine"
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
func (b *Bench) Guess(p Packet) []Fit { return b.guess(p, true) }

// GuessOnce is [Bench.Guess] for a program that asks only once. It keeps no compiled
// layout, which over a large set saves most of the memory, and so its fits have no Values.
func (b *Bench) GuessOnce(p Packet) []Fit { return b.guess(p, false) }

func (b *Bench) guess(p Packet, keep bool) []Fit {
	p.Err = nil
	variants := b.candidates(p)
	fits := make([]Fit, len(variants))
	// Tracing costs as much as compiling, and is spared on the failures that got least far,
	// and on large structs that explain little.
	explainsLittle := func(r *Report) bool {
		return len(p.Structs) == 0 && r.Definition.Measure.Fields > manyFields && r.Consumed < len(r.Left())
	}
	try := func(i int, traceFailure bool) {
		v := variants[i]
		switch r := b.decodeWith(p, b.trial(v, p, keep), v.From, v.From); {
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
	for i, f := range fits {
		if f.Report != nil && f.Err != nil {
			failures = append(failures, i)
		}
	}
	slices.SortStableFunc(failures, func(i, j int) int {
		x, y := fits[i], fits[j]
		return cmp.Or(cmp.Compare(y.Consumed, x.Consumed), cmp.Compare(x.Definition.Measure.Bytes, y.Definition.Measure.Bytes))
	})
	inParallel(min(len(failures), maxWeighedFailures), func(i int) { try(failures[i], true) })

	fits = slices.DeleteFunc(fits, func(f Fit) bool { return f.Report == nil })
	slices.SortStableFunc(fits, byScore)
	return fits
}

// trial returns the template with which a variant is tried on a packet.
func (b *Bench) trial(v *catalog.Variant, p Packet, keep bool) *engine.Template {
	if len(p.Structs) > 0 {
		return v.Template()
	}
	limits := b.set.Options.Limits
	limits.EmptyRows = maxEmptyRows
	var program *engine.Program
	if keep {
		program = v.Template().Program
	} else {
		program = engine.NewProgram(layout.Compile(v.Struct, v.From))
	}
	return engine.NewTemplate(program, b.set.Family(v.Struct.Name).Layouts, b.set.Options.Mode, limits)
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
	spare, _ := traces.Get().(*[]engine.Span)
	defer traces.Put(spare)
	*spare = r.trace((*spare)[:0])
	return r.fit(r.weigh(*spare))
}

// traces holds spare traces: growing a new one costs more than filling it.
var traces = sync.Pool{New: func() any { return new([]engine.Span) }}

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
