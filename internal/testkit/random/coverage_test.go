package random_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
)

// constructs holds a pattern for the XML of each construct, with ' in place of ".
var constructs = []string{
	`Bits=`, `BitOrder='low'`, `BitOrder='high'`, `ByteOrder='big'`, `OversizedValue=`, `Type2=`, `Type='pad'`, `Type='align'`,
	`If='remaining'`, `IfVariableSet=`, `ArraySizeVariable=`, `Until='0'`, `Until='-1'`, `Until='end'`, `Until='last'`,

	`Type='array' .*Prefix=`, `ArraySize='\w+\+1'`, `ArraySize='\w+-1'`,
	`ElementName='\w+' Type='[^a]\w+'/>\n.*ones\(`, `</Data>\n.*ones\(`,
	`Type='text' .*Length='[a-z]`, `Type='bytes' .*Length='[a-z]`, `Type='group' .*Length='[a-z]`, `Length='\w+[+-]\d'`,
	`Type='group' .*Length='\d`, `Type='group' .*Prefix=`,
	`Type='array'.*\n *<Data Type='text'`, `Type='array'.*\n *<Data Type='array'`, `Type='array'.*\n *<Data Substruct=`,

	`Presence='bool'`, `Presence='[^b]`, `Substruct=.*Presence=`, `Type='array' Presence=`, `Type='group' Presence=`,
	`Announces=`, `Bits='1' Announces=`, `ElementName=.*Marker=`, `Marker=.*Announces=`, `<Data Type='\w+' Value=`,

	`On='\w+ has`, `Is='1'>`, `Is='one'>`, `Is=''a''>`, `Is='0, 2'`, `<Default`, `</Case>\n *</Switch>`,
	`Enum='Numbers'`, `Enum='Sides'`, `Default='[a-z]`, `ByClient=`,

	`Type='text' Tolerant=`, `Tolerant=.*Until='0'`, `Type='group' Tolerant=`, `Substruct=.*Tolerant=`, `Terminated='optional'`,
	`Type='zlib'`, `Empty='prefix'`, `Encoding='koi8-r'`, `Codec='digits'`,
	`Type='text' .*Codec=`, `Type='bytes' .*Codec=`, `Type='group' .*Codec='counted'`, `Type='group' .*Codec='masked'`,

	`Length='variable'`, `Counts='rest'`, `Counts='frame'`, `Counts='body'`, `Exact=`, `<Header>\n *<Data`, `<Opcode Type='varint'|<Opcode Type='zigzag'`,
	`<Length Type='\w*var`, `Opcode='7, `,
}

func TestTheUsualRunHasEveryConstruct(t *testing.T) {
	var all strings.Builder
	uses := map[string]int{}
	for seed := range uint64(usualRun) {
		d := random.New(seed)
		all.WriteString(strings.ReplaceAll(d.XML(), `"`, "'"))
		for f := range d.All() {
			switch {
			case f.Count != nil && f.Kind == random.Array:
				uses["count "+f.Count.Type()]++
			case f.HasSentinel():
				uses["sentinel "+f.Fields[0].Type()]++
			case f.Prefix != nil:
				uses["prefix "+f.Prefix.Type()]++
			case f.Kind == random.Switch && f.Fields[0].Fields != nil && f.Fields[0].Fields[0].Rival > 0:
				uses["one name with several kinds"]++
			case f.Kind == random.Switch && f.Fields[0].Fields != nil && f.Fields[0].Fields[0].Alternatives != nil:
				uses["one name with one kind"]++
			case f.IsField():
				uses["field "+f.Type()]++
			}
		}
	}
	for _, pattern := range constructs {
		assert.Len(t, regexp.MustCompile(pattern).FindAllString(all.String(), 2), 2, pattern)
	}
	wanted := []string{"one name with several kinds", "one name with one kind"}
	for _, name := range strings.Fields("u24 i24 varint varlong uvarint uvarlong zigzag zigzaglong") {
		wanted = append(wanted, "field "+name, "count "+name, "prefix "+name, "sentinel "+name)
	}
	for _, use := range wanted {
		assert.Positive(t, uses[use], use)
	}
}
