package parser_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/parser"
)

// recorder writes events down as "1:<a k=v>", "</a>" and "1:text".
type recorder []string

func (r *recorder) StartElement(e *parser.Element) {
	event := fmt.Sprintf("%d:<%s", e.Line, e.Name)
	for _, a := range e.Attrs {
		event += " " + a.Name + "=" + a.Value
	}
	*r = append(*r, event+">")
}
func (r *recorder) EndElement(name string)     { *r = append(*r, "</"+name+">") }
func (r *recorder) Text(text string, line int) { *r = append(*r, fmt.Sprintf("%d:%s", line, text)) }

// counter counts events without allocating.
type counter struct{ starts, ends, attrs int }

func (c *counter) StartElement(e *parser.Element) { c.starts++; c.attrs += len(e.Attrs) }
func (c *counter) EndElement(string)              { c.ends++ }
func (c *counter) Text(string, int)               {}

func record(text string) (string, error) {
	var r recorder
	err := parser.Parse("f.xml", []byte(text), &r)
	return strings.Join(r, "|"), err
}

func faults(t *testing.T, err error) []error {
	t.Helper()
	var joined interface{ Unwrap() []error }
	require.ErrorAs(t, err, &joined)
	return joined.Unwrap()
}

var accepted = []struct{ name, text, events string }{
	{"empty", "", ""},
	{"nested", "<a>\n <b k=\"v\"/>\n</a>\n", "1:<a>|2:<b k=v>|</b>|</a>"},
	{"several roots", "<a/>\n<b/>", "1:<a>|</a>|2:<b>|</b>"},
	{"line ends", "<a>\r\n\r<b/>\n\rx</a>", "1:<a>|3:<b>|</b>|5:x|</a>"},
	{"tag over lines", "<a\nk=\"1\r\n2\"\n/><b/>", "1:<a k=1\n2>|</a>|4:<b>|</b>"},
	{"UTF-8 mark", "\xef\xbb\xbf<a/>", "1:<a>|</a>"},
	{"joined files", "\ufeff<a/>\n\ufeff<?xml version='1.0'?><b/>", "1:<a>|</a>|2:<b>|</b>"},
	{"UTF-16LE", "\xff\xfe\n\x00<\x00a\x00/\x00>\x00", "2:<a>|</a>"},
	{"UTF-16BE", "\xfe\xff\x00\r\x00<\x00a\x00/\x00>", "2:<a>|</a>"},
	{"Windows-1252", "<?xml encoding='UTF-8'?><a k='\x93\xe9\x85'/>", "1:<a k=“é…>|</a>"},
	{"both quotes", `<a k='"' l="'" m=''/>`, `1:<a k=" l=' m=>|</a>`},
	{"no quotes", "<a k=1 l=x/y m=2/><b k=&lt;></b>", "1:<a k=1 l=x/y m=2>|</a>|1:<b k=<>|</b>"},
	{"spaces around equals", "<a k = \"1\" l\n=\t2 />", "1:<a k=1 l=2>|</a>"},
	{"no space between attributes", `<a k="1"l='2'm=3/>`, "1:<a k=1 l=2 m=3>|</a>"},
	{"repeats and padding stay", `<a k=" 1 " k="2"/>`, "1:<a k= 1  k=2>|</a>"},
	{"angle brackets in a value", `<a k="n>1" l="n<2 />" m="n="/>`, "1:<a k=n>1 l=n<2 /> m=n=>|</a>"},
	{"references", `<a k="&amp;lt;&lt;&gt;&quot;&apos;&#65;&#x42;&#X20ac;"/>`, `1:<a k=&lt;<>"'AB€>|</a>`},
	{"names outside ASCII", "<größe é=ü/>", "1:<größe é=ü>|</größe>"},
	{"end tag in another case", "<Data></DATA\n>", "1:<Data>|</Data>"},
	{"comments", "<!----><!-- -- <b> & \" \x00\n--->\n<a/>", "3:<a>|</a>"},
	{"instructions", "\n<?xml version=\"1.0\"?>\n<?pi <b> ?><a/>", "3:<a>|</a>"},
	{"DOCTYPE", "<!doctype a SYSTEM \"x[>.dtd\">\n<a/>", "2:<a>|</a>"},
	{"CDATA", "<![CDATA[ ]]><![CDATA[\n <b> & ]]>", "2:<b> &"},
	{"text", "<a>\n\n - x &amp;\ny \n</a>>", "1:<a>|3:- x &\ny|</a>|5:>"},
	{"no-break spaces", "\u00a0<a\u00a0k=1\u00a0l=\u00a0'2'\u200b/>\u00a0", "1:<a k=1 l=2>|</a>"},
	{"padding at the end", "<a/>\r\n\x1a\r\n\x00\x00", "1:<a>|</a>"},
}

func TestAccepted(t *testing.T) {
	for _, tc := range accepted {
		t.Run(tc.name, func(t *testing.T) {
			events, err := record(tc.text)
			require.NoError(t, err)
			assert.Equal(t, tc.events, events)
		})
	}
}

var refused = []struct {
	text  string
	line  int
	cause string
}{
	{"\n<a k='hp & mp'/>", 2, "the value of k in <a> holds a bare ampersand"},
	{"<a k='&amp'/>", 1, "bare ampersand"},
	{"x\n\ny &", 3, "text holds a bare ampersand"},
	{"<a k='&nbsp;'/>", 1, "unknown entity &nbsp;"},
	{"<a k='&#0;'/>", 1, "&#0; which names no valid character"},
	{"<a k='&#xD800;'/>", 1, "no valid character"},
	{"<a k='&#4294967361;'/>", 1, "no valid character"},
	{"<a k='&#x;'/>", 1, "no valid character"},
	{"<!DOCTYPE a [\n<!ENTITY e 'x'>]>", 1, "entity definitions"},
	{"<!ENTITY e 'x'>", 1, "entity definitions"},
	{"<!DOCTYPE a\n<a/>", 1, "unclosed DOCTYPE"},
	{"<!DOCTYPE a 'x>", 1, "unclosed quote in DOCTYPE"},
	{"<a>\n<b>\n</a>", 2, `unclosed <b>: it needs "/>" or an end tag before the </a> on line 3`},
	{"<a>\n</b>\n</a>", 2, "</b> has no start tag; the open element is <a> from line 1"},
	{"<a/>\n</a>", 2, "</a> has no start tag"},
	{"<a>\n<b/>\n", 1, "unclosed <a>: the file ends"},
	{"<a>\n</a", 2, "unclosed end tag </a>"},
	{"<a></>", 1, "expected an element name"},
	{"\n<a k='v", 2, "unterminated value of k"},
	{"<a k='v'", 1, "unclosed tag <a>"},
	{"<a k='v'\n<b/>", 1, "found '<' on line 2"},
	{"<a k='v' / >", 1, "found '/'"},
	{`<a k="v l="w"/>`, 1, "value of k in <a>: its closing quote is missing"},
	{"<a k=\"v/>\n<b l=\"n=1\"/>", 1, "closing quote is missing"},
	{"<a k=\"v/>\n<b l=\"\"/>", 1, "closing quote is missing"},
	{`<a k="v' l="w"/>`, 1, "closing quote is missing"},
	{`<a k=v"/>`, 1, "lacks its opening quote"},
	{`<a k="v""/>`, 1, `found '"'`},
	{`<a k= l="w"/>`, 1, "attribute k in <a> has no value"},
	{"<a k=/>", 1, "expected a value for attribute k"},
	{"<a k/>", 1, `expected "=" and a value after attribute k`},
	{"<a k=“v”/>", 1, "curly quote “"},
	{"<a k=v”/>", 1, "curly quote ”"},
	{"<a k='v', l='w'/>", 1, "found ','"},
	{"<a>\n<<<<<<< HEAD\n</a>", 2, "merge conflict"},
	{"<a\n<<<<<<< HEAD\n/>", 1, "merge conflict marker on line 2"},
	{"< a/>", 1, "expected an element name"},
	{"<-- note -->", 1, "found '-'"},
	{"<!- note -->", 1, "a comment starts with"},
	{"\n<!-- note ->\n<a/>", 2, "unclosed comment"},
	{"<![CDATA[x", 1, "unclosed CDATA"},
	{"<?xml version='1.0'>\n<a/>", 1, "unclosed processing instruction"},
	{"<?xml version='1.0'>\n<a/><?pi?>", 1, "unclosed XML declaration"},
	{"<\x00a\x00/\x00>\x00", 1, "UTF-16 without a byte order mark"},
	{"<a/>x\n\x00\x00<b/>", 2, "NUL"},
	{"<a k='\x00'/>", 1, "NUL"},
}

func TestRefused(t *testing.T) {
	for _, tc := range refused {
		t.Run(tc.cause, func(t *testing.T) {
			_, err := record(tc.text)
			require.Len(t, faults(t, err), 1)
			var fault *parser.SyntaxError
			require.ErrorAs(t, err, &fault)
			assert.Contains(t, fault.Message, tc.cause)
			assert.Equal(t, fmt.Sprintf("f.xml:%d: %s", tc.line, fault.Message), err.Error())
			assert.NotErrorIs(t, err, parser.ErrLimit)
		})
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	const text = `<a k="&lt;" l=2><!-- c --><?pi?><![CDATA[x]]><b m = 'n'/></a>`
	for n := 1; n < len(text); n++ {
		_, err := record(text[:n])
		assert.Error(t, err, text[:n])
	}
}

func TestGoesOnAfterAFaultyReference(t *testing.T) {
	events, err := record("<a k='&'>\n<b k='&x;'/>\n</c>")
	assert.Equal(t, "1:<a k=&>|2:<b k=&x;>|</b>", events)
	all := faults(t, err)
	require.Len(t, all, 3)
	for i, fault := range all {
		assert.ErrorContains(t, fault, fmt.Sprintf("f.xml:%d: ", i+1))
	}
}

func TestFaultsAreBounded(t *testing.T) {
	_, err := record(strings.Repeat("&", 1<<20))
	all := faults(t, err)
	require.Len(t, all, 101)
	require.ErrorContains(t, all[100], "more than 100 faults")

	_, err = record("<" + strings.Repeat("a", 1<<20))
	require.Error(t, err)
	assert.Less(t, len(err.Error()), 200)
}

func TestDepthLimit(t *testing.T) {
	nest := func(inner string) string {
		return strings.Repeat("<a>\n", parser.MaxDepth) + inner + strings.Repeat("</a>", parser.MaxDepth)
	}
	_, err := record(nest(""))
	require.NoError(t, err)
	_, err = record(nest("<b/>"))
	require.ErrorIs(t, err, parser.ErrLimit)
	assert.EqualError(t, err, "f.xml:33: <b> is nested deeper than the limit of 32 elements")
}

// endless is a reader that never ends.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestSizeLimit(t *testing.T) {
	data := make([]byte, parser.MaxFileSize+1)
	err := parser.Parse("f.xml", data, &counter{})
	require.ErrorIs(t, err, parser.ErrLimit)
	require.EqualError(t, err, "f.xml:1: the file is larger than the limit of 32 MiB")

	var stream endless
	require.ErrorIs(t, parser.ParseReader("f.xml", &stream, &counter{}), parser.ErrLimit)
	assert.Equal(t, parser.MaxFileSize+1, stream.read)

	file, err := fstest.MapFS{"f.xml": {Data: data}}.Open("f.xml")
	require.NoError(t, err)
	require.ErrorIs(t, parser.ParseReader("f.xml", file, &counter{}), parser.ErrLimit)
	unread, err := io.Copy(io.Discard, file)
	require.NoError(t, err)
	assert.EqualValues(t, len(data), unread)
}

func TestParseReader(t *testing.T) {
	var r recorder
	require.NoError(t, parser.ParseReader("f.xml", iotest.OneByteReader(strings.NewReader("<a/>")), &r))
	assert.Equal(t, recorder{"1:<a>", "</a>"}, r)

	broken := errors.New("disk failed")
	err := parser.ParseReader("f.xml", iotest.ErrReader(broken), &r)
	require.ErrorIs(t, err, broken)
	assert.EqualError(t, err, "f.xml: disk failed")
}

type keeper struct {
	counter
	value string
}

func (k *keeper) StartElement(e *parser.Element) { k.value = e.Attrs[0].Value }

func TestStringsOutliveTheInput(t *testing.T) {
	var k keeper
	data := []byte("<a k='value'/>")
	require.NoError(t, parser.Parse("f.xml", data, &k))
	clear(data)
	assert.Equal(t, "value", k.value)
}

type stopper struct{ recorder }

func (s *stopper) StartElement(e *parser.Element) {
	s.recorder.StartElement(e)
	if e.Name == "last" {
		e.Stop()
	}
}

func TestStop(t *testing.T) {
	var s stopper
	require.NoError(t, parser.Parse("f.xml", []byte("<a><last/>text<b/><broken"), &s))
	assert.Equal(t, recorder{"1:<a>", "1:<last>", "</last>"}, s.recorder)
}

func TestManyAttributes(t *testing.T) {
	const n = 100_000
	var c counter
	require.NoError(t, parser.Parse("f.xml", []byte("<a"+strings.Repeat(` k="'" l=1`, n)+"/>"), &c))
	assert.Equal(t, counter{1, 1, 2 * n}, c)

	for _, attr := range []string{` k="1"`, ` k=1`} {
		tag := func(attrs int) []byte { return []byte("<a" + strings.Repeat(attr, attrs) + "/>") }
		require.NoError(t, parser.Parse("f.xml", tag(parser.MaxAttrs), &c))
		require.ErrorIs(t, parser.Parse("f.xml", tag(parser.MaxAttrs+1), &c), parser.ErrLimit)
	}
}

func TestNoAllocationPerElement(t *testing.T) {
	allocations := func(elements int) float64 {
		data := []byte(strings.Repeat("<a k=\"it's\" l=2>-<b/></a>\r\n", elements))
		return testing.AllocsPerRun(5, func() { require.NoError(t, parser.Parse("f.xml", data, &counter{})) })
	}
	assert.LessOrEqual(t, allocations(1000), allocations(10))
}

func FuzzParse(f *testing.F) {
	for _, tc := range accepted {
		f.Add([]byte(tc.text))
	}
	for _, tc := range refused {
		f.Add([]byte(tc.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var c counter
		err := parser.Parse("f.xml", data, &c)
		if err == nil {
			require.Equal(t, c.starts, c.ends)
			return
		}
		for _, err := range faults(t, err) {
			var fault *parser.SyntaxError
			require.ErrorAs(t, err, &fault)
			require.Positive(t, fault.Line)
			require.LessOrEqual(t, fault.Line, len(data))
			require.NotContains(t, fault.Message, "\n")
		}
	})
}

func TestNilArguments(t *testing.T) {
	assert.EqualError(t, parser.Parse("f.xml", []byte("<a/>"), nil), "f.xml: the handler is nil")
	assert.EqualError(t, parser.ParseReader("f.xml", nil, new(counter)), "f.xml: the reader is nil")
}

func TestFileNameStaysOnItsLine(t *testing.T) {
	assert.ErrorContains(t, parser.Parse("a\nb", []byte("<"), new(counter)), `a\nb:1: `)
	err := parser.ParseReader("a\nb", iotest.ErrReader(io.ErrClosedPipe), new(counter))
	require.ErrorIs(t, err, io.ErrClosedPipe)
	assert.ErrorContains(t, err, `a\nb: `)
}
