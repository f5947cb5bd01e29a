package random_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/internal/testkit/random"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// way reaches the values of an instance, which have the types of random.Value.Data.
// The error of a setter stays on the instance.
type way interface {
	set(v *random.Value)
	get(at random.Place) (any, error)
}

// fill sets the values of a sample in wire order. A setter sees only what was set before
// it, so a count is left out only if its array does not wait for one.
func fill(w way, s random.Sample) {
	for _, v := range s.Values {
		if v.Given || v.Waits {
			w.set(v)
		}
	}
}

type names struct{ *packet.PacketStruct }

var rivalNumber = regexp.MustCompile(`#\d`)

// bare returns a path in which each name stands for the field whose case holds.
func bare(path string) string { return rivalNumber.ReplaceAllString(path, "") }

func (p names) set(v *random.Value) {
	switch path := bare(v.String()); {
	case v.Kind == random.Array:
		_ = p.SetArrayLengthByName(path, v.Data.(int))
	case v.Switched:
		_ = p.SetType2DataByName(path, v.Data)
	default:
		_ = p.SetDataByName(path, v.Spell(v.Data))
	}
}

func (p names) get(at random.Place) (any, error) {
	switch at.Kind {
	case random.Array:
		return p.GetArrayLengthByName(at.String())
	case random.Text:
		return p.GetStringByName(at.String())
	case random.Bytes:
		return p.GetBytesByName(at.String())
	case random.Color:
		return p.GetColorByName(at.String())
	case random.Float:
		return p.GetFloat64ByName(at.String())
	}
	n, err := p.GetInt64ByName(at.String())
	if errors.Is(err, packet.ErrRange) {
		return p.GetUint64ByName(at.String())
	}
	return n, err
}

type handles struct{ *packet.PacketStruct }

// handle resolves a path with its rows and its element left open, once spell has had it.
func (p handles) handle(at random.Place, spell func(string) string) (h packet.Handle, index []int) {
	path := ""
	for _, step := range at.Path {
		if !step.Element {
			path += "." + step.Key()
		}
		switch {
		case step.Index < 0:
		case step.Kind == random.Substruct:
			path += fmt.Sprintf("[%d]", step.Index)
		case step.Kind == random.Array:
			path += "[]"
			index = append(index, step.Index)
		default:
			index = append(index, step.Index)
		}
	}
	h, _ = p.Handle(spell(path[1:])) // Using the zero handle is an error.
	return h, slices.Clip(index)
}

func (p handles) set(v *random.Value) {
	h, index := p.handle(v.Place, bare)
	if v.Switched {
		_ = p.SwitchToType2(h, index...)
	}
	switch x := v.Data.(type) {
	case int:
		_ = p.SetLength(h, x, index...)
	case string:
		_ = p.SetString(h, x, index...)
	case []byte:
		_ = p.SetBytes(h, x, index...)
	case types.Color:
		_ = p.SetColor(h, x, index...)
	case float64:
		_ = p.SetFloat64(h, x, index...)
	case int64:
		_ = p.SetInt(h, x, index...)
	case uint64:
		_ = p.SetUint(h, x, index...)
	}
}

func (p handles) get(at random.Place) (any, error) {
	h, index := p.handle(at, strings.Clone)
	switch at.Kind {
	case random.Array:
		return p.GetLength(h, index...)
	case random.Text:
		return p.GetString(h, index...)
	case random.Bytes:
		return p.GetBytes(h, index...)
	case random.Color:
		return p.GetColor(h, index...)
	case random.Float:
		return p.GetFloat64(h, index...)
	}
	n, err := p.GetInt(h, index...)
	if errors.Is(err, packet.ErrRange) {
		return p.GetUint(h, index...)
	}
	return n, err
}
