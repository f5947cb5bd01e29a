package parser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/parser"
)

// replay sends a tree to h as the parser would, but without lines, which etree does not keep.
func replay(parent *etree.Element, h parser.Handler) {
	for _, child := range parent.Child {
		switch child := child.(type) {
		case *etree.Element:
			e := parser.Element{Name: child.FullTag()}
			for _, a := range child.Attr {
				e.Attrs = append(e.Attrs, parser.Attr{Name: a.FullKey(), Value: a.Value})
			}
			h.StartElement(&e)
			replay(child, h)
			h.EndElement(e.Name)
		case *etree.CharData:
			if text := strings.TrimSpace(child.Data); text != "" {
				h.Text(text, 0)
			}
		}
	}
}

// lineChecker records events without their lines, after looking each line up in the source.
type lineChecker struct {
	recorder
	t     *testing.T
	lines []string
}

func (c *lineChecker) StartElement(e *parser.Element) {
	require.Contains(c.t, c.lines[e.Line-1], "<"+e.Name)
	c.recorder.StartElement(&parser.Element{Name: e.Name, Attrs: e.Attrs})
}
func (c *lineChecker) Text(text string, _ int) { c.recorder.Text(text, 0) }

func agreeWithEtree(t *testing.T, data []byte) {
	t.Helper()
	doc := etree.NewDocument()
	require.NoError(t, doc.ReadFromBytes(data))
	var want recorder
	replay(&doc.Element, &want)
	require.NotEmpty(t, want)

	got := lineChecker{t: t, lines: strings.Split(string(data), "\n")}
	require.NoError(t, parser.Parse("f.xml", data, &got))
	require.Equal(t, want, got.recorder)
}

func TestAgreesWithEtree(t *testing.T) {
	for _, text := range []string{
		"<?xml version=\"1.0\"?>\n<!DOCTYPE a>\n<a>\n<!-- <c/> -->\n<b k = ' v ' l=\"\"/>\n</a >",
		"<a k='&lt;&#x1F600;&#10;\"'>one &amp; two<b/>three\r\nfour</a>",
		"<n:a xmlns:n='u' n:k='>'><![CDATA[<&>]]><é-1.x/></n:a>",
	} {
		agreeWithEtree(t, []byte(text))
	}
}

func TestAgreesWithEtreeOnTheRealFiles(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(reference.Path(t, "eq2/definitions"), "*.xml"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			agreeWithEtree(t, data)
		})
	}
}

func BenchmarkWorldSet(b *testing.B) {
	var files [][]byte
	var size int64
	for _, path := range reference.Definitions(b, "world") {
		data, err := os.ReadFile(path)
		require.NoError(b, err)
		files = append(files, data)
		size += int64(len(data))
	}
	run := func(name string, parse func([]byte) error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				for _, data := range files {
					require.NoError(b, parse(data))
				}
			}
		})
	}
	run("parser", func(data []byte) error { return parser.Parse("f.xml", data, &counter{}) })
	run("etree", func(data []byte) error { return etree.NewDocument().ReadFromBytes(data) })
}
