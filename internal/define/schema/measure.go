package schema

import (
	"fmt"
	"slices"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The limits on definitions.
const (
	MaxSize      = 65535     // Size of a field or substruct
	MaxNesting   = 16        // arrays in arrays, and substructs in substructs
	MaxFields    = 65536     // in one struct, flattened
	MaxBytes     = 1 << 20   // in one struct or row, with strings and arrays empty
	MaxRowBytes  = 16 << 20  // in one row of each of a struct's arrays together
	MaxNameBytes = 32 << 20  // in the flattened names of one struct
	MaxAllFields = 4_000_000 // in all loaded structs, flattened
	MaxAllNames  = 512 << 20 // in the flattened names of all loaded structs
)

// Measure is the size that a struct has once flattened, worked out without
// flattening it. A sealed struct is within the limits, so no product overflows.
type Measure struct {
	Fields     int64
	Bytes      int64
	RowBytes   int64
	NameBytes  int64
	Wrappers   int64 // groups and substruct repetitions, which cost even when empty
	WidestRow  int64
	Arrays     int // depth
	Substructs int // depth
}

// Seal measures the struct and finds its version breaks. It returns an error that
// matches [buffer.ErrLimit] if the struct is too large. Every struct that s refers
// to must have been sealed without error.
func (s *Struct) Seal() error {
	s.Measure = s.measure(s.Fields, map[*Struct]bool{})
	for _, part := range s.Framing.Header.Parts {
		if part.IsHeaderField() {
			s.Measure.Add(s.measure([]Field{part}, nil), 1)
		}
	}
	slices.Sort(s.Breaks)
	s.Breaks = slices.Compact(s.Breaks)
	return s.within(s.Measure)
}

// Grow adds a field to a sealed struct, unless that would make it too large.
func (s *Struct) Grow(f Field) error {
	m := s.Measure
	m.Add(s.measure([]Field{f}, map[*Struct]bool{}), 1)
	if err := s.within(m); err != nil {
		return err
	}
	s.Fields, s.Measure = append(s.Fields, f), m
	return nil
}

func (s *Struct) within(m Measure) error {
	for _, c := range [...]struct {
		what      string
		got, most int64
	}{
		{"levels of nested arrays", int64(m.Arrays), MaxNesting},
		{"levels of nested substructs", int64(m.Substructs), MaxNesting},
		{"fields when flattened", m.Fields, MaxFields},
		{"groups and substructs when flattened", m.Wrappers, MaxFields * MaxNesting},
		{"bytes", m.Bytes, MaxBytes},
		{"bytes in a row", m.WidestRow, MaxBytes},
		{"bytes in one row of each array", m.RowBytes, MaxRowBytes},
		{"bytes of flattened names", m.NameBytes, MaxNameBytes},
	} {
		if c.got > c.most {
			return fmt.Errorf("struct %s has %d %s, %w of %d", s.Name, c.got, c.what, buffer.ErrLimit, c.most)
		}
	}
	return nil
}

// Check refuses a set of structs whose measures add up to m.
func (m Measure) Check() error {
	switch {
	case m.Fields > MaxAllFields || m.Wrappers > MaxAllFields*2:
		return fmt.Errorf("the loaded structs have %d fields when flattened, %w of %d", max(m.Fields, m.Wrappers), buffer.ErrLimit, MaxAllFields)
	case m.NameBytes > MaxAllNames:
		return fmt.Errorf("the loaded structs have %d bytes of flattened names, %w of %d", m.NameBytes, buffer.ErrLimit, MaxAllNames)
	}
	return nil
}

// Add adds n times other to m.
func (m *Measure) Add(other Measure, n int64) {
	m.Fields += n * other.Fields
	m.Bytes += n * other.Bytes
	m.RowBytes += n * other.RowBytes
	m.NameBytes += n * other.NameBytes
	m.Wrappers += n * other.Wrappers
	m.WidestRow = max(m.WidestRow, other.WidestRow)
	m.Arrays = max(m.Arrays, other.Arrays)
	m.Substructs = max(m.Substructs, other.Substructs)
}

// measure also collects the breaks. Those of the structs in merged are already there.
func (s *Struct) measure(fields []Field, merged map[*Struct]bool) Measure {
	var total Measure
	for i := range fields {
		f := &fields[i]
		if f.If != nil {
			s.Breaks = f.If.appendBreaks(s.Breaks)
		}
		m, n := Measure{Fields: 1, NameBytes: int64(len(f.Name))}, int64(f.Size)
		switch {
		case f.Struct != nil:
			if len(f.Struct.Breaks) > 0 && !merged[f.Struct] {
				s.Breaks, merged[f.Struct] = append(s.Breaks, f.Struct.Breaks...), true
			}
			m = f.Struct.Measure
			m.NameBytes += m.Fields * int64(len(f.Name)+len("__65535"))
			m.Substructs++
			m.Wrappers++
		case f.IsTransparent():
			m, n = s.measure(f.Fields, merged), 1
			m.Bytes += int64(f.Text.MinSize())
			m.Wrappers++
		case f.Type == types.DataStructArray:
			row := s.measure(f.Fields, merged)
			row.RowBytes, row.WidestRow, row.Bytes = row.RowBytes+row.Bytes, max(row.WidestRow, row.Bytes), 0
			row.Arrays++
			m.Add(row, 1)
			n = 1
		case f.Type == types.DataStructSubstruct:
			n = 0
		case f.Type.Width() > 0:
			m.Bytes, n = n*int64(f.Type.Width()), 1
		default:
			m.Bytes = int64(f.Text.MinSize())
			if n > 1 { // The suffixes of a string's copies pile up.
				m.NameBytes += n / 2 * int64(1+len(strconv.Itoa(f.Size)))
			}
		}
		total.Add(m, n)
		if f.Presence != nil {
			total.Fields++
		}
	}
	return total
}
