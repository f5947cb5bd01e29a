// Package inspect serves the workbench as a web page on a loopback address.
//
// The page is plain HTML, CSS and JavaScript in the folder web. It keeps the user's
// input, choices and edits in the browser, and sends what each request needs. The server
// keeps only what can be made again: the definitions, which it loads again when their
// files change, and the last few inputs. So a restart of the server loses nothing.
package inspect

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
)

const (
	// MaxInput is the size of the largest dump, log or capture that the page takes.
	MaxInput = 64 << 20
	// maxQuery bounds every other request. An edit holds the packet and the value as hex.
	maxQuery = 16 << 20
)

//go:embed web
var web embed.FS

// Definitions is a set of definitions that the page offers.
type Definitions struct {
	Name string
	// Protocol names the built-in protocol that Sources start with, if any.
	Protocol string
	Sources  []builder.Source
	// Watch lists the files and folders of Sources that are on disk.
	Watch []string
}

// Config is what a server starts with.
type Config struct {
	// Sets must not be empty. The page starts with the first.
	Sets       []Definitions
	NewBuilder func() *builder.StructBuilder
	// Options are the page's first choices.
	Options workbench.Options
	// Input, if it has a name, is shown when the page opens.
	InputName string
	Input     []byte
	// InputFile, unless nil, describes the file that InputName names, as it was when it was read.
	InputFile fs.FileInfo
}

// Server is the page and its API. It answers only requests that are addressed to a
// loopback listener and come from its own page.
type Server struct {
	config Config
	mux    *http.ServeMux
	run    string // tells this server from the one before a restart

	progress progress

	mu     sync.Mutex // held for each request that uses a set or an input, since there is one user
	sets   []*watchedSet
	inputs inputs
}

// New returns a server. Faulty definitions are no error: the page shows their faults.
func New(config Config) *Server {
	s := &Server{config: config, mux: http.NewServeMux(), run: rand.Text()}
	for _, d := range config.Sets {
		s.sets = append(s.sets, &watchedSet{Definitions: d, sb: config.NewBuilder()})
	}
	if config.InputName != "" {
		s.inputs.given = newInput(config.InputName, config.Input)
	}
	s.mux.HandleFunc("GET /", serveFile)
	s.mux.HandleFunc("POST /api/input", s.upload)
	s.mux.HandleFunc("POST /api/given", s.download)
	handle(s, "start", s.start)
	handle(s, "progress", s.progress.report)
	handle(s, "definitions", locked(s, s.definitions))
	handle(s, "packets", locked(s, s.packets))
	handle(s, "packet", locked(s, s.packet))
	handle(s, "guess", locked(s, s.guess))
	handle(s, "edit", locked(s, s.edit))
	return s
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	secure(w.Header())
	if err := admit(r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	s.mux.ServeHTTP(w, r)
}

// contentTypes is a fixed table, because Windows can report a wrong type for scripts.
var contentTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	data, err := web.ReadFile("web/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(data) // The browser has gone.
}

// apiCall answers a request. Its context ends when the page no longer wants the reply.
type apiCall[Request, Reply any] = func(context.Context, Request) (Reply, error)

// locked makes a call wait for its turn.
func locked[Request, Reply any](s *Server, call apiCall[Request, Reply]) apiCall[Request, Reply] {
	return func(ctx context.Context, request Request) (none Reply, err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if err := ctx.Err(); err != nil {
			return none, err
		}
		return call(ctx, request)
	}
}

// handle adds an API call that takes and gives JSON.
func handle[Request, Reply any](s *Server, name string, call apiCall[Request, Reply]) {
	s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		var request Request
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxQuery))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			respond(w, nil, err)
			return
		}
		reply, err := call(r.Context(), request)
		respond(w, reply, err)
	})
}

func respond(w http.ResponseWriter, reply any, err error) {
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		status := http.StatusBadRequest
		if tooLarge := new(http.MaxBytesError); errors.As(err, &tooLarge) {
			status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("the page takes at most %d MiB; the command has no such limit", tooLarge.Limit>>20)
		} else if errors.Is(err, errInputGone) {
			status = http.StatusGone
		}
		w.WriteHeader(status)
		reply = map[string]string{"error": err.Error()}
	}
	_ = json.NewEncoder(w).Encode(reply) // The browser has gone.
}
