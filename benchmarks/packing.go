package main

import (
	"bytes"
	"errors"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/eq2"
)

// The ways of the workload packedSheet.
const (
	packedSheet = "packed-sheet"

	copying   = "copy"
	packing   = "pack"
	unpacking = "unpack"
	oneChange = "delta"
)

// packingCases packs and unpacks the character sheet, and copies it for comparison.
func packingCases(workloads []*workload.Workload) ([]timed, error) {
	const client = 1096
	sheet := workloads[slices.IndexFunc(workloads, func(w *workload.Workload) bool { return w.Name == workload.Sheet })].Wire
	packed, changed, buffer := eq2.Pack(sheet, client, true), bytes.Clone(sheet), make([]byte, 2*len(sheet))
	if back, err := eq2.AppendUnpack(buffer[:0], packed, len(sheet), true); err != nil || !bytes.Equal(back, sheet) {
		return nil, errors.Join(errors.New("the sheet does not unpack to itself"), err)
	}
	var delta eq2.Delta
	way := func(name string, turn func()) timed {
		return timed{key{packedSheet, encode, name}, func(n int) error {
			for range n {
				turn()
			}
			return nil
		}}
	}
	return []timed{
		way(copying, func() { copy(buffer, sheet) }),
		way(packing, func() { eq2.AppendPack(buffer[:0], sheet, client, true) }),
		way(unpacking, func() { _, _ = eq2.AppendUnpack(buffer[:0], packed, len(sheet), true) }), // It has worked above.
		way(oneChange, func() {
			changed[len(changed)/2]++
			delta.AppendPack(buffer[:0], changed, client)
		}),
	}, nil
}

func (r *report) packingNanoseconds(way string) float64 {
	return r.results[key{packedSheet, encode, way}].ns
}

func (r *report) copies(way string) float64 {
	return r.packingNanoseconds(way) / r.packingNanoseconds(copying)
}

func (r *report) packing() {
	r.paragraph("## Pack and XOR")
	r.table(1, "The character sheet", "ns", "Copies of its bytes")
	for _, way := range [][2]string{{copying, "Copy"}, {packing, "Pack"}, {unpacking, "Unpack"}, {oneChange, "Delta and pack, with one byte changed"}} {
		r.row(way[1], figure(r.packingNanoseconds(way[0])), figure(r.copies(way[0])))
	}
}
