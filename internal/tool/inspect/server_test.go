package inspect_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/inspect"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/types"
)

const shop = `<Struct Name="Shop" ClientVersion="1">
  <Data ElementName="id" Type="u64"/>
  <Data ElementName="count" Type="u8"/>
  <Data ElementName="wares" Type="array" ArraySize="count">
    <Data ElementName="price" Type="u16"/>
  </Data>
</Struct>`

// site is a server whose first set is a folder with one file. The built-in uo and mmosg follow.
type site struct {
	*httptest.Server
	t    testing.TB
	file string
	// config is what the next restart uses.
	config  inspect.Config
	running atomic.Pointer[inspect.Server]
	// gate is passed by each request for the list of packets. Locking it makes that slow.
	gate sync.RWMutex
}

func serve(tb testing.TB, xml string) *site {
	tb.Helper()
	folder := tb.TempDir()
	s := &site{t: tb, file: filepath.Join(folder, "packets.xml"), config: inspect.Config{
		Sets: []inspect.Definitions{
			{Name: "structs", Sources: []builder.Source{builder.File(folder)}, Watch: []string{folder}},
			{Name: "uo", Sources: []builder.Source{builder.Protocol("uo")}},
			{Name: "mmosg", Sources: []builder.Source{builder.Protocol("mmosg")}},
		},
		NewBuilder: func() *builder.StructBuilder { return builder.NewStructBuilder() },
		Options:    workbench.Options{Client: types.Latest},
	}}
	s.save(xml)
	s.restart()
	s.Server = httptest.NewServer(s)
	tb.Cleanup(s.Close)
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/api/packets" {
		s.gate.RLock()
		defer s.gate.RUnlock()
	}
	server := s.running.Load()
	if server == nil {
		panic(http.ErrAbortHandler) // It drops the connection.
	}
	server.ServeHTTP(w, r)
}

func (s *site) stop()    { s.running.Store(nil) }
func (s *site) restart() { s.running.Store(inspect.New(s.config)) }

// save replaces the file in one step, so that the page never loads half of it.
func (s *site) save(xml string) { require.NoError(s.t, textfile.Replace(s.file, []byte(xml))) }

func toJSON(tb testing.TB, value any) string {
	tb.Helper()
	text, err := json.Marshal(value)
	require.NoError(tb, err)
	return string(text)
}

// do sends a request to the site, with headers given as names and values.
func (s *site) do(method, path, body string, headers ...string) (status int, reply string, header http.Header) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body))
	require.NoError(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := s.Client().Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response.StatusCode, string(text), response.Header
}

// reply has the parts of all replies that the tests look at.
type reply struct {
	Error, Input, Revision, Hex, Outcome, Struct string
	Notes                                        []string
	Structs                                      []struct{ Struct string }
	Faults                                       []builder.Diagnostic
	Total, Matching, Dropped                     int
	Packets                                      int
	Share                                        float64
	Rows                                         []struct {
		Kind, Label, Path, Edit        string
		Depth, Start, End, Span, Index int
		Inflated                       bool
		Box                            object
	}
}

func (s *site) call(name string, request any) (r reply) {
	s.t.Helper()
	body, isInput := request.(string)
	if !isInput {
		body = toJSON(s.t, request)
	}
	_, text, _ := s.do(http.MethodPost, "/api/"+name, body)
	require.NoError(s.t, json.Unmarshal([]byte(text), &r), text)
	return r
}

func TestListenRefusesAllButLoopback(t *testing.T) {
	for _, address := range []string{"", ":0", "0.0.0.0:0", "[::]:0", "127.0.0.1", "127.0.0.1:http", "127.0.0.1:65536"} {
		_, err := inspect.Listen(t.Context(), address)
		assert.ErrorIs(t, err, inspect.ErrAddress, address)
	}
	listener, err := inspect.Listen(t.Context(), "localhost:0")
	require.NoError(t, err)
	defer listener.Close()
	assert.Contains(t, listener.Addr().String(), "127.0.0.1:")
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	s := serve(t, shop)
	port := s.URL[strings.LastIndex(s.URL, ":"):]
	for _, headers := range [][]string{
		{"Host", "other.test" + port}, {"Host", "localhost.other.test" + port}, {"Host", "localhost"}, {"Host", "127.0.0.1:1"},
		{"Origin", "http://other.test"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", s.URL + ".other.test"},
	} {
		status, _, _ := s.do(http.MethodGet, "/", "", headers...)
		assert.Equal(t, http.StatusForbidden, status, headers)
		status, _, _ = s.do(http.MethodPost, "/api/start", "{}", headers...)
		assert.Equal(t, http.StatusForbidden, status, headers)
	}
	status, _, _ := s.do(http.MethodGet, "/app.js", "", "Sec-Fetch-Site", "cross-site")
	assert.Equal(t, http.StatusForbidden, status)
	for _, headers := range [][]string{nil, {"Origin", s.URL}, {"Host", "localhost" + port, "Origin", "http://localhost" + port}} {
		status, _, header := s.do(http.MethodPost, "/api/start", "{}", headers...)
		assert.Equal(t, http.StatusOK, status, headers)
		assert.Contains(t, header.Get("Content-Security-Policy"), "default-src 'none'")
	}
}

func TestBadRequests(t *testing.T) {
	s := serve(t, shop)
	in := `{"input":"` + s.call("input", "0100000000000000 00").Input + `",`
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"packet", "{", 400, "EOF"},
		{"packet", `{"input":"old"}`, 410, "no longer"},
		{"packet", in + `"set":9}`, 400, "no set"},
		{"packet", in + `"set":"none"}`, 400, "no set"},
		{"packet", in + `"key":"first"}`, 400, "not the key"},
		{"edit", in + `"path":"none"}`, 400, "no such field"},
		{"packet", in + `"index":-1}`, 400, "no packet"},
		{"packet", in + `"client":"new"}`, 400, "new"},
		{"packet", in + `"edited":"0"}`, 400, "not hex"},
		{"edit", in + `"span":2}`, 400, "no such field"},
		{"edit", in + `"edited":"00"}`, 400, "only a packet that decodes"},
		{"packet", in + strings.Repeat(" ", 16<<20), 413, "16 MiB"},
		{"input", strings.Repeat(" ", inspect.MaxInput+1), 413, "64 MiB"},
	} {
		status, text, _ := s.do(http.MethodPost, "/api/"+c.path, c.body)
		assert.Equal(t, c.status, status, c.want)
		assert.Contains(t, text, c.want)
	}
	status, _, _ := s.do(http.MethodGet, "/server.go", "")
	assert.Equal(t, http.StatusNotFound, status)
}

func TestDefinitionsFollowTheirFiles(t *testing.T) {
	s := serve(t, shop)
	first := s.call("definitions", object{})
	require.Len(t, first.Structs, 1)
	assert.Equal(t, reply{Revision: first.Revision}, s.call("definitions", object{"known": first.Revision}))

	info, err := os.Stat(s.file)
	require.NoError(t, err)
	s.save(strings.Replace(shop, "u16", "u61", 1))
	require.NoError(t, os.Chtimes(s.file, info.ModTime(), info.ModTime()))
	faulty := s.call("definitions", object{"known": first.Revision})
	require.Len(t, faulty.Faults, 1)
	assert.Equal(t, 5, faulty.Faults[0].Line)
	assert.Equal(t, "exact", s.call("packet", object{"input": s.call("input", "0100000000000000 01 0700").Input}).Outcome)

	require.NoError(t, os.Remove(s.file))
	assert.Equal(t, "unreadable", s.call("definitions", object{}).Faults[0].Kind)
	s.file += ".new.xml"
	s.save(strings.Replace(shop, "Shop", "Stall", 1))
	mended := s.call("definitions", object{})
	assert.Empty(t, mended.Faults)
	assert.Equal(t, "Stall", mended.Structs[0].Struct)
}

func TestTreeAndPages(t *testing.T) {
	s := serve(t, `<Struct Name="P" ClientVersion="1"><Data ElementName="x" Type="u8"/></Struct>
		<Struct Name="S" ClientVersion="1">
		<Data ElementName="a" Type="array" ArraySize="2"><Data ElementName="p" Substruct="P"/><Data ElementName="y" Type="u16"/></Data></Struct>
		<Struct Name="Z" ClientVersion="1"><Data ElementName="n" Type="u8"/><Data Type="zlib"><Data ElementName="t" Type="text"/></Data></Struct>`)
	tree := func(name, input string) (lines []string) {
		for _, r := range s.call("packet", object{"input": s.call("input", input).Input, "struct": name}).Rows {
			lines = append(lines, toJSON(t, []any{r.Depth, r.Label, r.Kind, r.Start, r.End}))
		}
		return lines
	}
	assert.Equal(t, []string{
		`[0,"a[0]","group",0,3]`, `[1,"p","group",0,1]`, `[2,"x","",0,1]`, `[1,"y","",1,3]`,
		`[0,"a[1]","group",3,5]`, `[1,"p","group",3,4]`, `[2,"x","",3,4]`, `[1,"y","failed",4,5]`,
	}, tree("S", "01 0200 03 04"))
	assert.Equal(t, []string{`[0,"n","",0,1]`, `[0,"t(zlib)","framing",1,10]`, `[0,"t","",1,10]`}, tree("Z", "01 789c4b040000620062"))

	log := s.call("input", razorLog(t, 450)).Input
	last := s.call("packets", object{"input": log, "set": 1, "page": 2})
	assert.Equal(t, []int{450, 50, 400}, []int{last.Total, len(last.Rows), last.Rows[0].Index})
	odd := s.call("packets", object{"input": log, "set": 1, "only": "left_over"})
	assert.Equal(t, []int{1, 5}, []int{odd.Matching, odd.Rows[0].Index})
}

// big makes a row of the tree out of every byte, which is the most work for its size.
const big = `<Struct Name="Big" ClientVersion="1">
	<Data ElementName="rows" Type="array" Until="end"><Data ElementName="b" Type="u8"/></Data></Struct>`

func BenchmarkPacketOf16KB(b *testing.B) {
	s := serve(b, big)
	request := toJSON(b, object{"input": s.call("input", strings.Repeat("07", 16<<10)).Input, "struct": "Big"})
	for b.Loop() {
		status, _, _ := s.do(http.MethodPost, "/api/packet", request)
		require.Equal(b, http.StatusOK, status)
	}
}

func BenchmarkLogOf10000(b *testing.B) {
	s, log := serve(b, shop), razorLog(b, 10_000)
	for b.Loop() {
		require.Equal(b, 10_000, s.call("packets", object{"input": s.call("input", log).Input, "set": 1}).Total)
	}
}

// BenchmarkSearchOf100000 searches a log that the server has read.
func BenchmarkSearchOf100000(b *testing.B) {
	s := serve(b, shop)
	log := s.call("input", razorLog(b, 100_000)).Input
	for _, c := range []struct {
		name, filter string
		want         int
	}{
		{"struct", "struct:DropItem", 20_000}, {"text", "moonglow", 20_000}, {"number", "1628", 20_000},
		{"test", "serial == 0x40001245", 20_000}, {"nothing", "nowhere", 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			request := object{"input": log, "set": "uo"}
			require.Equal(b, 100_000, s.call("packets", request).Matching)
			for filter := c.filter; b.Loop(); filter += " " { // The server remembers the last search.
				request["filter"] = filter
				require.Equal(b, c.want, s.call("packets", request).Matching)
			}
		})
	}
}

func TestTypingDoesNotPushOutALog(t *testing.T) {
	s := serve(t, shop)
	log := s.call("input", razorLog(t, 2000)).Input
	first := s.call("input", "01").Input
	for i := range 10 {
		s.call("input", strings.Repeat("02", i))
	}
	assert.Equal(t, 2000, s.call("packets", object{"input": log, "set": "uo"}).Total)
	assert.Contains(t, s.call("packets", object{"input": first}).Error, "no longer")
	assert.Equal(t, first, s.call("input", "01").Input)
}

func TestAFailedPacketListsOnlyWhatWasRead(t *testing.T) {
	s := serve(t, `<Struct Name="Grid" ClientVersion="1">
		<Data ElementName="h" Type="u16"/><Data ElementName="w" Type="u16"/>
		<Data ElementName="rows" Type="array" ArraySize="h">
			<Data ElementName="cells" Type="array" ArraySize="w"><Data ElementName="v" Type="u8"/></Data>
		</Data></Struct>`)
	view := s.call("packet", map[string]any{"input": s.call("input", "ffffffff").Input, "struct": "Grid", "direction": "both"})
	var rows []string
	for _, r := range view.Rows {
		rows = append(rows, r.Kind+":"+r.Path)
	}
	assert.Equal(t, []string{":h", ":w", "group:rows[0]", "group:rows[0].cells[0]", "failed:rows[0].cells[0].v"}, rows)
}

func TestLongWorkReportsItsProgress(t *testing.T) {
	s := serve(t, shop)
	log := s.call("input", razorLog(t, 3000)).Input
	ctx, stop := context.WithCancel(t.Context())
	var reader sync.WaitGroup
	defer reader.Wait()
	defer stop()
	// Each client makes the server read the log again, until the test has seen it at work.
	reader.Go(func() {
		for client := 1; ctx.Err() == nil; client++ {
			body := strings.NewReader(toJSON(t, object{"input": log, "set": "uo", "client": fmt.Sprint(client)}))
			request, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+"/api/packets", body)
			if response, err := s.Client().Do(request); err == nil {
				response.Body.Close()
			}
		}
	})
	var got reply
	for end := time.Now().Add(patience); got.Packets == 0 && time.Now().Before(end); {
		got = s.call("progress", object{})
	}
	assert.Equal(t, log, got.Input)
	assert.InDelta(t, float64(got.Packets)/3000, got.Share, 0.05)
}
