package inspect

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
)

const (
	// maxInputs is how many long inputs are kept, and also how many short ones. They are
	// counted apart, so that typing in one tab does not push out the log of another.
	maxInputs  = 4
	shortInput = 256 << 10
)

// errInputGone asks the page to send its input again.
var errInputGone = errors.New("the server no longer has this input; paste or open it again")

// pictures lists the types of picture whose first bytes no packet is likely to have.
var pictures = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// input is a dump, log or capture.
type input struct {
	// id depends only on the name and the data, so it stays the same after a restart.
	id, name string
	data     []byte
	// log holds the packets that the input was last split into, or is nil.
	log *log
}

func newInput(name string, data []byte) *input {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", name)
	sum.Write(data)
	return &input{id: fmt.Sprintf("%x", sum.Sum(nil)[:16]), name: name, data: data}
}

// inputs holds the input of the command line, and those from the page that were used last.
type inputs struct {
	given  *input
	recent []*input // the most recently used first
}

func (all *inputs) find(id string) (*input, error) {
	if all.given != nil && all.given.id == id {
		return all.given, nil
	}
	i := slices.IndexFunc(all.recent, func(in *input) bool { return in.id == id })
	if i < 0 {
		return nil, errInputGone
	}
	in := all.recent[i]
	all.recent = slices.Insert(slices.Delete(all.recent, i, i+1), 0, in)
	return in, nil
}

func (all *inputs) add(in *input) {
	if _, err := all.find(in.id); err == nil {
		return
	}
	kept := map[bool]int{}
	all.recent = slices.DeleteFunc(slices.Insert(all.recent, 0, in), func(old *input) bool {
		isShort := len(old.data) <= shortInput
		kept[isShort]++
		return kept[isShort] > maxInputs
	})
}

func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.URL.Query().Get("name"), "input")
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxInput))
	if err == nil && slices.Contains(pictures, http.DetectContentType(data)) {
		err = fmt.Errorf("%s is a picture; the page reads the text of a dump, and not a screenshot of it", name)
	}
	if err != nil {
		respond(w, nil, err)
		return
	}
	in := newInput(name, data)
	s.mu.Lock()
	s.inputs.add(in)
	s.mu.Unlock()
	respond(w, map[string]string{"input": in.id}, nil)
}

// download sends the input of the command line, so that the page has it after a restart too.
func (s *Server) download(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(s.config.Input) // The browser has gone.
}
