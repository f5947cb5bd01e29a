package codetest

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
)

// fillWith returns a pointer to the value of a seed.
func fillWith(seed uint64, t reflect.Type) reflect.Value {
	r, v := rand.New(rand.NewPCG(2, seed)), reflect.New(t)
	// One odd value spoils a packet, so most packets have few or none.
	filler{r, []float64{0, 0, 0.02, 0.2}[r.IntN(4)]}.fill(v.Elem())
	return v
}

type filler struct {
	*rand.Rand
	oddness float64 // the chance that a value is unusual
}

var (
	usualTexts = []string{"", "a", "Inn", "b c"}
	oddTexts   = []string{"a\x00b", "café", "\xff", "\U0001F600", string(slices.Repeat([]byte("long"), 70))}
	oddNumbers = []uint64{7, 127, 128, 254, 255, 256, 0x7FFF, 0x8000, 0xFFFF, 1 << 24, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 63, math.MaxUint64 - 1, math.MaxUint64}
	oddFloats  = []float64{-1, 0.1, 40000, 1e39, math.Inf(1), math.NaN(), math.Copysign(0, -1)}
)

func pick[T any](f filler, usual, odd []T) T {
	if f.Float64() < f.oddness {
		usual = odd
	}
	return usual[f.IntN(len(usual))]
}

func (f filler) fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanUint():
		v.SetUint(pick(f, []uint64{0, 0, 1, 1, 2, 3}, oddNumbers))
	case v.CanInt():
		v.SetInt(int64(pick(f, []uint64{0, 0, 1, 1, 2, 3}, oddNumbers)))
	case v.CanFloat():
		v.SetFloat(pick(f, []float64{0, 1, 2}, oddFloats))
	case kind == reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case kind == reflect.String:
		v.SetString(pick(f, usualTexts, oddTexts))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case f.IntN(4) == 0: // A pointer or a slice stays nil.
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	default:
		// The spare row is filled too, since reading uses it again.
		n := f.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n+1, n+1))
		for i := range n + 1 {
			f.fill(v.Index(i))
		}
		v.SetLen(n)
	}
}

// randomBytes returns mostly small bytes, which pass for counts and lengths.
func randomBytes(r *rand.Rand) []byte {
	data := make([]byte, r.IntN(200))
	for i := range data {
		data[i] = []byte{0, 0, 0, 0, 1, 2, byte(r.Uint32())}[r.IntN(7)]
	}
	return data
}

// damage returns a copy in which one byte is changed, added or taken out.
func damage(r *rand.Rand, data []byte) []byte {
	data, i, b := slices.Clone(data), r.IntN(len(data)+1), []byte{0, 1, 2, 0x7F, 0x80, 0xFF, byte(r.Uint32())}[r.IntN(7)]
	switch choice := r.IntN(6); {
	case i == len(data) || choice == 0:
		return slices.Insert(data, i, b)
	case choice == 1:
		return slices.Delete(data, i, i+1)
	}
	data[i] = b
	return data
}

// difference returns the path to the first place where two values of one type differ. Nil differs from empty.
func difference(a, b reflect.Value) (path string, differs bool) {
	kind := a.Kind()
	if (kind == reflect.Pointer || kind == reflect.Slice) && (a.IsNil() || b.IsNil()) {
		return "", a.IsNil() != b.IsNil()
	}
	switch kind {
	case reflect.Struct:
		for i := range a.NumField() {
			if path, differs := difference(a.Field(i), b.Field(i)); differs {
				return "." + a.Type().Field(i).Name + path, true
			}
		}
		return "", false
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if path, differs := difference(a.Index(i), b.Index(i)); differs {
				return "[" + strconv.Itoa(i) + "]" + path, true
			}
		}
		return "", a.Len() != b.Len()
	case reflect.Pointer:
		return difference(a.Elem(), b.Elem())
	case reflect.Float32, reflect.Float64:
		return "", math.Float64bits(a.Float()) != math.Float64bits(b.Float())
	}
	return "", !a.Equal(b)
}

// show spells a value with what its pointers lead to, unless it holds a float that JSON cannot.
func show(v reflect.Value) string {
	text, err := json.Marshal(v.Interface())
	if err != nil {
		return fmt.Sprintf("%.600s", fmt.Sprintf("%+v", v))
	}
	return fmt.Sprintf("%.600s", text)
}
