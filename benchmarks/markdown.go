package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// page is Markdown being written.
type page struct{ strings.Builder }

func (p *page) paragraph(text string) { p.WriteString("\n" + text + "\n") }

func (p *page) row(cells ...string) { fmt.Fprintf(p, "| %s |\n", strings.Join(cells, " | ")) }

// table starts a table whose first columns are labels, and the rest figures.
func (p *page) table(labels int, heads ...string) {
	p.WriteString("\n")
	p.row(heads...)
	p.WriteString("|" + strings.Repeat("---|", labels) + strings.Repeat("---:|", len(heads)-labels) + "\n")
}

// figure writes a number with one decimal below 100, and otherwise with none.
func figure(x float64) string {
	if x < 99.95 {
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return grouped(int(math.Round(x)))
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// wholeAllocs drops the strays that the runtime adds to a batch, as go test does.
func (r result) wholeAllocs() int { return int(r.allocs + 0.05) }

func (r result) String() string {
	return fmt.Sprintf("%s (%s)", figure(r.ns), grouped(r.wholeAllocs()))
}

func mebibytes(n int64) float64 { return float64(n) / (1 << 20) }
