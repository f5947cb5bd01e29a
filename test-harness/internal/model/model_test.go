package model

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
)

var (
	definitions = flag.Int("definitions", 250, "how many random definitions to try")
	seed        = flag.Uint64("seed", 1, "the seed of the random definitions")
)

func parseOp(t *testing.T, raw lineproto.Op) op {
	t.Helper()
	o := make(op, len(raw))
	for i := range raw {
		require.NoError(t, json.Unmarshal(raw[i], &o[i]))
		if n, ok := o[i].(float64); ok {
			o[i] = int(n)
		}
	}
	return o
}

func (o op) raw() (raw lineproto.Op) {
	for _, arg := range o {
		text, _ := json.Marshal(arg)
		raw = append(raw, text)
	}
	return raw
}

func TestModelGivesTheRecordedResults(t *testing.T) {
	text, err := os.ReadFile("../../features/Features.xml")
	require.NoError(t, err)
	var file element
	require.NoError(t, xml.Unmarshal(text, &file))
	var l library
	l.load(&file)

	checked := 0
	require.NoError(t, lineproto.EachCase("../../features/features.jsonl", func(c *lineproto.Case) error {
		// The envelope and the codecs are not modelled.
		if c.Struct == "" || slices.ContainsFunc(c.Ops, func(o lineproto.Op) bool { return strings.Contains(o.Name(), "pack") }) {
			return nil
		}
		in := l.instance(c.Struct, int(c.Version))
		var all []string
		for _, raw := range c.Ops {
			got, err := in.apply(parseOp(t, raw))
			require.NoError(t, err, "%s: %s", c.ID, raw)
			all = append(all, got...)
		}
		require.Equal(t, c.Want, all, c.ID)
		checked++
		return nil
	}))
	require.Greater(t, checked, 300)
}

// trial is a definition of the struct Top, and ops to run on it.
type trial struct {
	file *element
	ops  []op
	// viaJSON replaces the instance, after a load, with one made from its JSON.
	viaJSON bool
}

// The model's limit on rows in a trial, and the client version.
const trialRows, client = 12, 2

func (tr *trial) xml() []byte {
	text, _ := xml.MarshalIndent(tr.file, "", " ")
	return bytes.ReplaceAll(text, []byte("></Data>"), []byte("/>"))
}

func (tr *trial) model() *instance {
	var l library
	l.load(tr.file)
	if l.choose("Top", client) == nil {
		return nil
	}
	in := l.instance("Top", client)
	in.mostRows = trialRows
	return in
}

func (tr *trial) builder() (*builder.StructBuilder, error) {
	sb := builder.NewStructBuilder()
	return sb, sb.ProcessXML("random.xml", bytes.NewReader(tr.xml()))
}

// compare runs the ops that the model takes as valid, and describes the first difference.
func (tr *trial) compare(p *packet.PacketStruct) error {
	in, blank := tr.model(), p.Clone()
	for _, o := range tr.ops {
		want, err := in.apply(o)
		if err != nil {
			continue
		}
		isLoad := strings.HasPrefix(o.text(0), "load")
		if isLoad {
			blank = p.Clone()
		}
		if got, err := lineproto.Apply(p, o.raw()); err != nil || !slices.Equal(got, want) {
			return fmt.Errorf("%s: the model gives %v, the library %v %s", o.raw(), want, got, fmt.Sprint(err))
		}
		if isLoad && tr.viaJSON {
			return compareJSON(in, o.text(1), p, blank)
		}
	}
	return nil
}

// compareJSON checks that JSON keeps a packet which the emulator reads and writes alike.
func compareJSON(in *instance, input string, loaded, blank *packet.PacketStruct) error {
	want, err := in.apply(op{"body"})
	if err != nil || !strings.HasPrefix(input, want[0]) || in.root.sharesRows() {
		return nil
	}
	text, err := loaded.MarshalJSON()
	if err == nil {
		err = blank.UnmarshalJSON(text)
	}
	if got, _ := lineproto.Apply(blank, op{"body"}.raw()); err != nil || !slices.Equal(got, want) {
		return fmt.Errorf("through %s: the model gives %v, the library %v %s", text, want, got, fmt.Sprint(err))
	}
	return nil
}

// sharesRows reports whether two arrays have one body. Reading the second loses the first.
func (s *scope) sharesRows() bool {
	seen := map[string]bool{}
	for _, f := range s.fields {
		if f.sizeVariable != "" {
			if seen[f.name] {
				return true
			}
			seen[f.name] = true
		}
	}
	return slices.ContainsFunc(s.children, (*scope).sharesRows)
}

func (tr *trial) run() error {
	sb, err := tr.builder()
	if err != nil || tr.model() == nil {
		return nil // Shrinking has gone too far.
	}
	p, err := sb.GetStruct("Top", client)
	if err != nil {
		return err
	}
	return tr.compare(p)
}

// drop removes each item without which the trial still fails.
func drop[T any](tr *trial, list *[]T, from int) {
	for i := len(*list) - 1; i >= from; i-- {
		before := *list
		*list = slices.Delete(slices.Clone(before), i, i+1)
		if tr.run() == nil {
			*list = before
		}
	}
}

func (tr *trial) shrink(e *element) {
	drop(tr, &e.Children, 0)
	drop(tr, &e.Attrs, 2)
	for _, child := range e.Children {
		tr.shrink(child)
	}
}

func (tr *trial) report() string {
	for range 3 {
		drop(tr, &tr.ops, 0)
		tr.shrink(tr.file)
	}
	ops, _ := json.Marshal(tr.ops)
	return fmt.Sprintf("%v\n%s\n%s", tr.run(), ops, tr.xml())
}

func TestEngineAgreesWithTheModelOnRandomDefinitions(t *testing.T) {
	used, failures := map[any]bool{}, 0
	for i := 0; i < *definitions && failures < 3; i++ {
		g := &generator{Rand: rand.New(rand.NewPCG(*seed, uint64(i)))}
		tr := &trial{file: g.file()}
		sb, err := tr.builder()
		require.NoError(t, err, "%s", tr.xml())
		// One instance serves all trials of a definition, so Reset is tested too.
		p, err := sb.GetStruct("Top", client)
		require.NoError(t, err)
		for round := range 5 {
			tr.viaJSON = round == 4
			if !tr.viaJSON {
				tr.ops = g.ops(tr.model(), round >= 2)
			}
			for _, o := range tr.ops {
				used[o[0]] = true
			}
			if tr.compare(p) != nil {
				t.Errorf("definition %d, shrunk and on a fresh instance: %s", i, tr.report())
				failures++
				break
			}
			p.Reset()
		}
	}
	require.Len(t, used, len(spellings)+6, "every op must come up")
}
