// Command benchmarks times packetstruct beside its peers.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
)

func main() {
	flag.Bool("overlay", false, "print the overlay")
	flag.Parse()
	dir, _ := os.UserCacheDir()
	path, err := writeOverlay(dir)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}
