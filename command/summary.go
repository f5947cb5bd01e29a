package command

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// summary collects the results of guess over the packets of a log.
type summary struct {
	*session
	asJSON   bool
	total    tally
	byStruct map[string]*tally
}

// tally counts packets by their outcome.
type tally struct {
	name   string
	counts map[workbench.Outcome]int
	// trouble describes the first packet that did not fit exactly.
	trouble string
}

func (t *tally) count(o workbench.Outcome) {
	if t.counts == nil {
		t.counts = map[workbench.Outcome]int{}
	}
	t.counts[o]++
}

func (t *tally) misfits() int { return t.counts[workbench.Failed] + t.counts[workbench.LeftOver] }

// judge returns how well a packet fits. If its struct and client are known, that is how
// decode would read it, and otherwise it is the best guess. If a known struct does not fit
// exactly but another version of it does, that version is returned as better.
func (s *summary) judge(p workbench.Packet) (fit workbench.Fit, better *workbench.Fit) {
	r := s.Decode(p)
	s.advise(r)
	fit = r.Fit()
	if p.Err != nil || p.Note != "" || p.Wire != nil || r.Outcome() == workbench.Exact {
		return fit, nil
	}
	fits := s.Guess(p)
	exact := slices.IndexFunc(fits, func(f workbench.Fit) bool { return f.Outcome() == workbench.Exact })
	switch {
	case len(p.Structs) == 0 && len(fits) > 0:
		return fits[0], nil
	case exact < 0:
		return fit, nil
	case p.Client == types.Latest:
		return fits[exact], nil
	}
	return fit, &fits[exact]
}

func (s *summary) add(p workbench.Packet) {
	fit, better := s.judge(p)
	outcome := fit.Outcome()
	s.total.count(outcome)
	if p.Err != nil && p.Wire == nil {
		s.fail(fit.Report)
	}
	if s.asJSON {
		r := fitRecord(fit)
		r.origin(p)
		if better != nil {
			r.raw("better", string(append(fitRecord(*better), '}')))
		}
		s.write(r.line())
		return
	}
	name := textfile.Escape(cmp.Or(p.Opcode, p.Title, "(unknown)"))
	if fit.Definition != nil {
		name = titleOf(fit.Definition)
	}
	if s.byStruct[name] == nil {
		s.byStruct[name] = &tally{name: name}
	}
	t := s.byStruct[name]
	t.count(outcome)
	if outcome != workbench.Exact && t.trouble == "" {
		t.trouble = s.paint(outcomeStyles[outcome], textfile.Escape(p.Place()+": "+fit.Summary()))
		if better != nil {
			t.trouble += fmt.Sprintf("; %s for client %v fits", textfile.Escape(better.Definition.Name), better.Client)
		}
	}
}

var outcomes = []workbench.Outcome{workbench.Exact, workbench.LeftOver, workbench.Failed, workbench.Raw}

// print prints the structs, those with most trouble first, and the totals.
func (s *summary) print() error {
	if s.asJSON {
		var r record
		r.number("packets", s.packets)
		for _, o := range outcomes {
			r.number(string(o), s.total.counts[o])
		}
		_, err := s.out.Write(r.line())
		return err
	}
	s.clearProgress()
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "exact\tleft over\tfailed\tno struct\tstruct\tfirst misfit")
	for _, t := range slices.SortedFunc(maps.Values(s.byStruct), func(a, b *tally) int {
		return cmp.Or(cmp.Compare(b.misfits(), a.misfits()), cmp.Compare(a.counts[workbench.Raw], b.counts[workbench.Raw]), cmp.Compare(a.name, b.name))
	}) {
		n := t.counts
		fmt.Fprintf(w, "%5d\t%9d\t%6d\t%9d\t%s\t%s\n", n[workbench.Exact], n[workbench.LeftOver], n[workbench.Failed], n[workbench.Raw], t.name, t.trouble)
	}
	err := w.Flush()
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(s.out, strings.TrimRight(line, " \n"))
	}
	n := s.total.counts
	fmt.Fprintf(s.out, "%s: %d exact, %d with bytes left over, %d failed, %d with no struct\n",
		workbench.Count(s.packets, "packet"), n[workbench.Exact], n[workbench.LeftOver], n[workbench.Failed], n[workbench.Raw])
	return err
}
