package codetest

import (
	"encoding/json"
	"log"
	"os"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Job says what to compare the types of one package on.
type Job struct {
	Title   string
	Files   []string
	Limits  types.Limits
	Packets map[string][][]byte // by the name of their struct
	Rounds  int
}

// Main reads a list of jobs from standard input, one for each list of types, and prints the [Report].
// Both are JSON.
func Main(packages [][]Type, options ...builder.Option) {
	var jobs []Job
	if err := json.NewDecoder(os.Stdin).Decode(&jobs); err != nil {
		log.Fatal(err)
	}
	var report Report
	for i, job := range jobs {
		sb := builder.NewStructBuilder(append(options, builder.WithLimits(job.Limits))...)
		for _, file := range job.Files {
			if err := sb.Load(builder.File(file)); err != nil {
				log.Fatal(err)
			}
		}
		report.Compare(job.Title, sb, packages[i], job.Packets, job.Rounds)
	}
	if err := json.NewEncoder(os.Stdout).Encode(report); err != nil {
		log.Fatal(err)
	}
}
