// Witness tells what the library does with the files of the release, in whose root
// it runs. It uses only the released API, so that it builds against any later commit.
//
// "witness record" prints facts, one JSON object a line. "witness replay" reads
// such facts, and prints each with the result that it has now.
package main

import (
	"encoding/json"
	"log"
	"os"
)

// fact is the result of one action on one struct. A fact with no struct says that the set loads.
type fact struct{ Set, Struct, Client, Action, Input, Result string }

func main() {
	if os.Args[1] == "record" {
		record()
	} else {
		replay()
	}
}

func replay() {
	for facts := json.NewDecoder(os.Stdin); facts.More(); {
		var f fact
		check(facts.Decode(&f))
		result, err := perform(f)
		if err != nil {
			result = "error: " + err.Error()
		}
		emit(f, result)
	}
}

func emit(f fact, result string) {
	f.Result = result
	check(json.NewEncoder(os.Stdout).Encode(f))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
