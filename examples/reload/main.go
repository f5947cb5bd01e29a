// Reload watches definitions while it uses them. Edit the file, and the bytes of the
// greeting change; save a mistake, and the last good definitions stay in force.
//
//	go run ./examples/reload
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func main() {
	path := flag.String("d", "examples/reload/greeting.xml", "the file or folder that defines Greeting")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *path, 500*time.Millisecond, os.Stdout)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string, interval time.Duration, out io.Writer) error {
	// The stamp is taken before each load, so that an edit during the load is not missed.
	loaded := stamp(path)
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.File(path)); err != nil {
		return err
	}
	fmt.Fprintln(out, "loaded:", greet(sb))

	for previous := loaded; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(interval):
		}
		// Reload only when the files have stayed the same for one interval, because an editor may still be saving.
		now := stamp(path)
		if now != loaded && now == previous {
			loaded = now
			if err := sb.Reload(builder.File(path)); err != nil {
				fmt.Fprintf(out, "%v\nkept: %s\n", err, greet(sb))
			} else {
				fmt.Fprintln(out, "reloaded:", greet(sb))
			}
		}
		previous = now
	}
}

// stamp returns text that changes when a file is added, removed or saved.
func stamp(path string) string {
	var all strings.Builder
	_ = filepath.WalkDir(path, func(name string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			fmt.Fprintln(&all, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil // The load reports what cannot be read.
	})
	return all.String()
}

// greet stands for the server's work. It needs no lock, on any goroutine.
func greet(sb *builder.StructBuilder) string {
	p, err := sb.GetStruct("Greeting", types.Latest)
	if err != nil {
		return err.Error()
	}
	_ = p.SetDataByName("text", "hi")
	data, err := p.Serialize()
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("% x", data)
}
