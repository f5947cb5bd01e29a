package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/test-harness/internal/lineproto"
)

var features = lineproto.Features(reference.Root())

func answers(t *testing.T, input string) (results []lineproto.Result) {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, run(features.Definitions, strings.NewReader(input), &out))
	for line := range bytes.Lines(out.Bytes()) {
		var r lineproto.Result
		require.NoError(t, json.Unmarshal(line, &r))
		require.NotNil(t, r.Got, "got is always there")
		results = append(results, r)
	}
	return results
}

func TestMalformedLineGetsAnErrorAndTheNextOneAnAnswer(t *testing.T) {
	lines := []string{`{`, `[]`, `7`, "\xff\x00", strings.Repeat("[", 100000), `{"version":"x","id":"bad"}`, `{"id":"bad","ops":7}`, `{"id":"bad","struct":"Nope"}`,
		`{"id":"bad","ops":[["body"]]}`}
	for _, op := range []string{
		`[]`, `null`, `[7]`, `["nope"]`, `["set"]`, `["set","a","u:1"]`, `["set","a","u:1",0,0]`, `["set","a","u:1",null]`, `["set","a",1,0]`,
		`["set","a","x:1",0]`, `["set","a","u:-1",0]`, `["set","a","u:1",-1]`, `["set","a","u:1",0.5]`, `["load","0"]`, `["color","a","00",0]`,
		`["get","nope","a",0]`, `["packet",65536]`, `["count_packet",-1]`, `["unpack","00000000",-1,true]`, `["unpack","00000000",2147483647,true]`,
		`["xor_encode","00",""]`,
	} {
		lines = append(lines, `{"id":"bad","struct":"Ints","version":1,"ops":[`+op+`]}`)
	}
	for _, line := range lines {
		results := answers(t, line+"\r\n\n"+`{"id":"next","struct":"Ints","version":1,"ops":[["version"]],"unknown":0}`)
		require.Len(t, results, 2, "%.80s", line)
		assert.NotEmpty(t, results[0].Error, "%.80s", line)
		assert.Equal(t, strings.Contains(line, `"bad"`), results[0].ID == "bad", "%.80s", line)
		assert.Equal(t, lineproto.Result{ID: "next", Got: []string{"1"}}, results[1])
	}
}

func TestNoArgumentMakesAnOpPanic(t *testing.T) {
	var input strings.Builder
	lines, cases, turn := json.NewEncoder(&input), 0, 0
	hostile := map[bool][]string{
		false: {`-1`, `-2`, `1`, `300`, `65536`, `2147483647`, `9223372036854775807`, `-9223372036854775808`},
		true:  {`""`, `"_"`, `"a[0]."`, `"ffffffffffffffffff"`, `"s:00"`, `"double"`, `"d:7ff8000000000000"`},
	}
	require.NoError(t, features.Each(func(c *lineproto.Case) error {
		for i, op := range c.Ops {
			for arg := 1; arg < len(op); arg++ {
				for range 3 {
					changed, values := *c, hostile[op[arg][0] == '"']
					changed.Ops = slices.Clone(c.Ops)
					changed.Ops[i] = slices.Clone(op)
					changed.Ops[i][arg] = json.RawMessage(values[turn%len(values)])
					turn, cases = turn+1, cases+1
					require.NoError(t, lines.Encode(changed))
				}
			}
		}
		return nil
	}))
	assert.Len(t, answers(t, input.String()), cases)
}

func TestFaultyDefinitionsEndTheRunner(t *testing.T) {
	assert.ErrorContains(t, run([]string{"missing.xml"}, strings.NewReader(""), &bytes.Buffer{}), "missing.xml")
}
