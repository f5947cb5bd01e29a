// Package ways encodes and decodes a workload in each of the ways that are compared.
package ways

import (
	"bytes"
	"fmt"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

// The names of the ways.
const (
	Fresh     = "fresh"
	Released  = "released"
	Reused    = "reused"
	Handles   = "handles"
	Fields    = "fields"
	Bound     = "bound"
	ZeroCopy  = "zero-copy"
	Generated = "generated"
	Hand      = "hand"
	Struc     = "struc"
	Dynamicpb = "dynamicpb"
)

// Way is one way to do a workload.
type Way struct {
	Name string
	// New returns a runner that shares only the builder and the codec with others.
	New func() (Runner, error)
}

// Runner repeats a workload n times. Its loops are inside, so that a packet that
// takes ten nanoseconds is not charged for calls of the harness.
type Runner struct {
	Encode func(n int) ([]byte, error) // nil if the way only decodes
	Decode func(n int) error
	// Got returns what Decode has read for the workload's get number i.
	Got func(i int) any
}

// Of returns the ways that this build has for w, once it has checked that each gives
// the workload's bytes and values.
func Of(w *workload.Workload) ([]Way, error) {
	typedWays, err := typed(w)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.Name, err)
	}
	all := append([]Way{fresh(w), released(w), reused(w), handles(w), fields(w)}, typedWays...)
	all = append(all, protobuf(w))
	for _, way := range all {
		if err := Check(w, way); err != nil {
			return nil, fmt.Errorf("%s, %s: %w", w.Name, way.Name, err)
		}
	}
	return all, nil
}

// Check compares the results of a way with the workload's. Each loop runs twice, so
// that what is reused is checked too.
func Check(w *workload.Workload, way Way) error {
	r, err := way.New()
	if err != nil {
		return err
	}
	if r.Encode != nil {
		got, err := r.Encode(2)
		if err != nil {
			return err
		}
		want := w.Wire
		if way.Name == Fresh {
			want = w.Payload
		}
		// dynamicpb has its own wire format, so it decodes the bytes that it has just written.
		if way.Name != Dynamicpb && !bytes.Equal(got, want) {
			return fmt.Errorf("encoded %x, want %x", got, want)
		}
	}
	if err := r.Decode(2); err != nil {
		return err
	}
	for i, g := range w.Gets {
		if got, want := show(r.Got(i)), show(g.Want); got != want {
			return fmt.Errorf("%s is %s, want %s", g.Path(), got, want)
		}
	}
	return nil
}

// show spells a value in a form that does not depend on its Go type.
func show(v any) string {
	switch v := v.(type) {
	case float32:
		return fmt.Sprint(float64(v))
	case string:
		return fmt.Sprintf("%q", strings.TrimRight(v, "\x00")) // struc keeps the padding of chars
	}
	return fmt.Sprint(v)
}
