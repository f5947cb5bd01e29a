package workload

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// recording is a case of the C++ comparison, with the results of the C++.
type recording struct {
	ID      string
	Defs    string
	Struct  string
	Version types.Version
	Ops     []op
	Want    []string
}

// op is the name of an operation followed by its arguments.
type op []any

func (o op) text(i int) string { return literal(arg[string](o, i)) }
func (o op) number(i int) int  { return int(arg[float64](o, i)) }

func arg[T any](o op, i int) (v T) {
	if i < len(o) {
		v, _ = o[i].(T)
	}
	return v
}

func readRecordings(path string) (map[string]recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	all := map[string]recording{}
	for lines := json.NewDecoder(file); ; {
		var r recording
		if err := lines.Decode(&r); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all[r.ID] = r
	}
}

// replay takes the calls and the bytes of w from its two recordings.
func (w *Workload) replay(encode, decode recording) (err error) {
	if len(encode.Ops) == 0 || len(encode.Want) != 1 || len(decode.Ops) == 0 || len(decode.Want) != len(decode.Ops) {
		return errors.New("the recording is missing or incomplete")
	}
	err = w.compile()
	if err != nil {
		return err
	}
	last := len(encode.Ops) - 1
	w.Enveloped = encode.Ops[last].text(0) == "packet"
	w.Payload, err = hex.DecodeString(encode.Want[0])
	if err != nil {
		return err
	}
	w.Wire, err = hex.DecodeString(decode.Ops[0].text(1))
	if err != nil {
		return err
	}
	for _, o := range encode.Ops[:last] {
		if err := w.replaySet(o); err != nil {
			return fmt.Errorf("%v: %w", o, err)
		}
	}
	for i, o := range decode.Ops[1:] {
		if err := w.replayGet(o, decode.Want[i+1]); err != nil {
			return fmt.Errorf("%v: %w", o, err)
		}
	}
	return nil
}

func (w *Workload) replaySet(o op) (err error) {
	s := Set{Call: Call{Name: o.text(1)}}
	flat, value, element := s.Name, o.text(2), o.number(len(o)-1)
	switch o.text(0) {
	case "set":
	case "set_array":
		s.Op, s.Row = SetArray, int32(o.number(3))
		flat = fmt.Sprintf("%s_%d", s.Name, s.Row)
	case "set_substruct":
		s.Op, s.Substruct, s.Name, s.Row = SetSubstruct, o.text(1), o.text(2), int32(o.number(4))
		flat, value = fmt.Sprintf("%s_%s_%d", s.Substruct, s.Name, s.Row), o.text(3)
	case "length":
		s.Op, s.Count = SetLength, int32(o.number(2))
		value, element = fmt.Sprintf("u:%d", s.Count), 0
	default:
		return errors.ErrUnsupported
	}
	s.Value, err = parseValue(value)
	if err == nil {
		s.Place, err = w.find(flat, element)
	}
	w.Sets = append(w.Sets, s)
	return err
}

func (w *Workload) replayGet(o op, want string) (err error) {
	g := Get{Name: o.text(2)}
	g.Place, err = w.find(g.Name, o.number(3))
	if err != nil {
		return err
	}
	g.Type = g.Field.Type
	g.Want, err = parseValue(want)
	w.Gets = append(w.Gets, g)
	return err
}

func (w *Workload) find(name string, element int) (Place, error) {
	r, ok := w.Layout.Route(name)
	if !ok || element != 0 {
		return Place{}, fmt.Errorf("%s[%d] is not the first element of a field", name, element)
	}
	return Place{r.Field, r.Rows[:r.Field.Body.Depth]}, nil
}

func parseValue(tagged string) (any, error) {
	switch tag, text, _ := strings.Cut(tagged, ":"); tag {
	case "u":
		return strconv.ParseUint(text, 10, 64)
	case "i":
		return strconv.ParseInt(text, 10, 64)
	case "f":
		bits, err := strconv.ParseUint(text, 16, 32)
		return math.Float32frombits(uint32(bits)), err
	case "s":
		b, err := hex.DecodeString(text)
		return string(b), err
	}
	return nil, fmt.Errorf("value %q: %w", tagged, errors.ErrUnsupported)
}
