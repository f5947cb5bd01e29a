package command

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const (
	rowBytes     = 8  // bytes in one row of a field
	dumpBytes    = 16 // bytes in one row of a dump of unread bytes
	maxTextRows  = 3  // rows for a string's bytes, since its value shows them anyway
	maxPathWidth = 56 // a longer path pushes its value aside
)

// table prints reports for people to read.
type table struct {
	w io.Writer
	painter
}

// row is one line of a table.
type row struct {
	offset, bytes, path, value string
	style                      style
}

func (t table) report(r *workbench.Report) {
	fmt.Fprintln(t.w, t.heading(r))
	if r.Values != nil || len(r.Parts) == 0 {
		t.body(r)
	}
	t.dump(r.Packet.BareData(), 0)
	for _, part := range r.Parts {
		words := []string{t.paint(bold, textfile.Escape(part.Packet.Structs[0])), workbench.Count(len(part.Packet.Data), "byte")}
		if part.Definition != nil {
			words[0] = t.paint(bold, titleOf(part.Definition))
		}
		fmt.Fprintln(t.w, t.paint(dim, "part: ")+strings.Join(withCaption(words, r.Packet.Caption(part.Packet.Part)), ", "))
		t.body(part)
	}
}

func withCaption(words []string, caption string) []string {
	if caption == "" {
		return words
	}
	return append(words, textfile.Escape(caption))
}

// body prints the fields of a report, and the bytes that it has not read.
func (t table) body(r *workbench.Report) {
	var rows []row
	for _, s := range r.Spans() {
		rows = append(rows, spanRows(s.Named())...)
	}
	if r.Partial {
		rows = append(rows, row{path: "…", value: "the other fields are too many to list", style: yellow})
	}
	left := r.Left()
	if failure := r.Failure(); failure != nil {
		rows = append(rows, row{offsetOf(r.Consumed), cutHex(left), textfile.Escape(r.ShownPath(failure.Field)), "error: " + textfile.Escape(failure.Err.Error()), red})
	}
	t.rows(rows)
	if len(left) > 0 && r.Values != nil {
		fmt.Fprintln(t.w, t.paint(yellow, workbench.Count(len(left), "byte")+" left over:"))
	}
	t.dump(left, r.Consumed)
}

func titleOf(d *describe.Variant) string {
	if d.Version == 0 {
		return textfile.Escape(d.Name)
	}
	return textfile.Escape(d.Name) + " v" + d.Version.String()
}

func (t table) heading(r *workbench.Report) string {
	p := r.Packet
	var parts []string
	if r.Definition != nil {
		parts = append(parts, t.paint(bold, titleOf(r.Definition)))
	} else if name := cmp.Or(p.Opcode, p.Title); name != "" {
		parts = append(parts, t.paint(bold, textfile.Escape(name)))
	}
	if len(p.Data) > 0 || r.Values != nil {
		parts = append(parts, workbench.Count(len(p.Data), "byte"))
	}
	if p.Stripped > 0 {
		parts[len(parts)-1] += fmt.Sprintf(" after %d of framing", p.Stripped)
	}
	parts = withCaption(parts, p.Caption(nil))
	switch {
	case len(r.Ties) > 0:
		parts = append(parts, t.paint(yellow, "or else "+textfile.Escape(strings.Join(r.Ties, " or "))))
	case r.Values != nil:
	case errors.Is(r.Err, wire.ErrNoState):
		parts = append(parts, t.paint(red, "a delta against packets that are missing or have failed"))
	case r.Err != nil:
		parts = append(parts, t.paint(red, "not readable"))
	case p.Wire == nil:
		parts = append(parts, t.paint(yellow, textfile.Escape(p.Note)))
	}
	if p.InLog() {
		return t.paint(dim, placeOf(p)+": ") + strings.Join(parts, ", ")
	}
	return strings.Join(parts, ", ")
}

func placeOf(p workbench.Packet) string {
	place := p.Place()
	if p.Connection > 0 {
		place += fmt.Sprintf(", connection %d", p.Connection)
	}
	if p.Direction != types.Both {
		place += ", " + p.Direction.String()
	}
	if p.State.Name != "" {
		place += ", state " + textfile.Escape(p.State.Name)
	}
	return place
}

func offsetOf(n int) string { return fmt.Sprintf("%04x", n) }

func spaced(data []byte) string { return fmt.Sprintf("% x", data) }

// cutHex shows as many bytes as one row takes.
func cutHex(data []byte) string {
	if len(data) > rowBytes {
		return spaced(data[:rowBytes-1]) + " …"
	}
	return spaced(data)
}

func isUniform(data []byte) bool { return len(data) == 0 || bytes.Count(data, data[:1]) == len(data) }

// spanRows returns the rows that show one span. Each value of a list stands beside its bytes.
func spanRows(s workbench.Span) []row {
	first := row{offset: offsetOf(s.Offset), path: textfile.Escape(s.Path), value: s.Value}
	if !workbench.HasValue(s.Span) || isUniform(s.Bytes) && (len(s.Bytes) == 0 || s.Bytes[0] == 0) {
		first.style = dim
	}
	if s.Inflated {
		first.offset = s.Block
	}
	if len(s.Bytes) <= rowBytes {
		first.bytes = spaced(s.Bytes)
		return []row{first}
	}
	if isUniform(s.Bytes) && s.Elements == nil {
		first.bytes = fmt.Sprintf("%02x × %d", s.Bytes[0], len(s.Bytes))
		return []row{first}
	}
	width, step := 0, rowBytes
	if n := len(s.Elements); n > 0 && s.Field.Bits == 0 && !s.Type.IsVarint() && s.Field.Codec == "" && len(s.Bytes)%n == 0 {
		width = len(s.Bytes) / n
		if width <= rowBytes {
			step = rowBytes / width * width
		} else {
			width = 0
		}
	}
	isCut := width == 0 && (s.Field == nil || s.Field.Type != types.DataStructBytes)
	var rows []row
	for at := 0; at < len(s.Bytes); {
		next, rest := row{style: first.style}, s.Bytes[at:]
		if at == 0 {
			next = first
		} else if !s.Inflated {
			next.offset = offsetOf(s.Offset + at)
		}
		n := min(step, len(rest))
		next.bytes = spaced(rest[:n])
		if width > 0 {
			next.value = strings.Join(s.Elements[at/width:(at+n)/width], ", ")
		}
		switch run := len(rest) - len(bytes.TrimLeft(rest, "\x00")); {
		case run > step && (run == len(rest) || run >= 2*step):
			n = run
			if run < len(rest) {
				n -= run % step
			}
			next.bytes = fmt.Sprintf("00 × %d", n)
			if width > 0 {
				next.value = fmt.Sprintf("%s × %d", s.Elements[at/width], n/width)
			}
		case isCut && len(rows) == maxTextRows-1 && len(rest) > step:
			next.bytes, n = fmt.Sprintf("… %d more", len(rest)), len(rest)
		}
		rows, at = append(rows, next), at+n
	}
	return rows
}

func (t table) rows(rows []row) {
	offsetWidth, bytesWidth, pathWidth := 0, 0, 0
	for _, r := range rows {
		offsetWidth, bytesWidth = max(offsetWidth, len(r.offset)), max(bytesWidth, utf8.RuneCountInString(r.bytes))
		if n := utf8.RuneCountInString(r.path); n <= maxPathWidth {
			pathWidth = max(pathWidth, n)
		}
	}
	for _, r := range rows {
		cells := []string{fmt.Sprintf("%*s", offsetWidth, r.offset), r.bytes, r.path, r.value}
		for len(cells) > 1 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		styles := []style{dim, r.style, cmp.Or(r.style, cyan), r.style}
		for i, width := range []int{0, bytesWidth, pathWidth, 0}[:len(cells)] {
			if i < len(cells)-1 {
				cells[i] = fmt.Sprintf("%-*s", width, cells[i])
			}
			cells[i] = t.paint(styles[i], cells[i])
		}
		fmt.Fprintln(t.w, strings.Join(cells, "  "))
	}
}

// dump prints bytes that belong to no field. As in hexdump, a * stands for repeated rows.
func (t table) dump(data []byte, offset int) {
	var previous []byte
	width, starred, end := 3*min(len(data), dumpBytes)-1, false, offset+len(data)
	for chunk := range slices.Chunk(data, dumpBytes) {
		if repeats := bytes.Equal(chunk, previous) && offset+len(chunk) < end; !repeats {
			text := bytes.Clone(chunk)
			for i, c := range text {
				if c < ' ' || c > '~' {
					text[i] = '.'
				}
			}
			fmt.Fprintf(t.w, "%s  %-*s  %s\n", t.paint(dim, offsetOf(offset)), width, spaced(chunk), t.paint(dim, "|"+string(text)+"|"))
			starred = false
		} else if !starred {
			fmt.Fprintln(t.w, "*")
			starred = true
		}
		previous, offset = chunk, offset+len(chunk)
	}
}
