package main

import (
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/varints"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/ways"
)

// varintPackets holds the workloads of varintCases.
var varintPackets = []string{varints.Destroy, varints.Blocks, varints.View}

// varintCases encodes and decodes some Minecraft packets, in bound structs and by hand.
func varintCases() (cases []timed, err error) {
	packets, err := varints.Packets()
	for _, p := range packets {
		cases = append(cases,
			timed{key{p.Name, encode, ways.Bound}, p.Bound.Encode},
			timed{key{p.Name, encode, ways.Hand}, p.Hand.Encode},
			timed{key{p.Name, decode, ways.Bound}, p.Bound.Decode},
			timed{key{p.Name, decode, ways.Hand}, p.Hand.Decode},
		)
	}
	return cases, err
}

func (r *report) varints() {
	r.paragraph("## Minecraft's varints")
	r.paragraph("The first two packets hold a list of 64 varints each, and the last holds just two.")
	r.table(2, "Packet", "Direction", "Bound struct, ns", "Hand-written, ns")
	for _, name := range varintPackets {
		for _, direction := range directions {
			r.row(name, direction, figure(r.results[key{name, direction, ways.Bound}].ns), figure(r.results[key{name, direction, ways.Hand}].ns))
		}
	}
}
