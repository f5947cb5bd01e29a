package model

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// op is the name of an operation and its arguments: strings, ints and bools.
type op []any

func (o op) text(i int) string { return o[i].(string) }
func (o op) number(i int) int  { return o[i].(int) }

func (o op) bytes(i int) []byte {
	b, _ := hex.DecodeString(strings.TrimPrefix(o.text(i), "s:"))
	return b
}

// lookup returns the arguments of find for an op that acts on a field, and the
// position of the op's value.
func (o op) lookup() (name string, hint, index, value int) {
	last, _ := o[len(o)-1].(int)
	switch o[0] {
	case "set", "set_type2", "color", "equipment":
		return o.text(1), last, last, 2
	case "get":
		return o.text(2), last, last, 1
	case "set_array", "set_array_type2":
		return fmt.Sprintf("%v_%v", o[1], o[3]), o.number(3), last, 2
	case "set_subarray":
		return fmt.Sprintf("%v%v_%v", o[1], o[3], o[4]), o.number(4), last, 2
	case "set_substruct", "color_substruct":
		return fmt.Sprintf("%v_%v_%v", o[1], o[2], o[4]), last, last, 3
	case "set_substruct_array":
		return fmt.Sprintf("%v_%v_%v", o[1], o[2], o[4]), o.number(4), last, 3
	case "set_substruct_substruct":
		return fmt.Sprintf("%v_%v_%v_%v_%v", o[1], o[2], o[3], o[5], o[6]), last, last, 4
	case "length_subarray", "include_array":
		return fmt.Sprintf("%v_%v", o[1], last), 0, 0, 2
	case "length_substruct":
		return fmt.Sprintf("%v_%v_%v", o[1], o[2], last), 0, 0, 3
	case "item_array":
		return fmt.Sprintf("%v_%v", o[1], last), last, 0, 2
	}
	return o.text(1), 0, 0, 2
}

type instance struct {
	root     *scope
	version  int
	flags    []string
	mostRows int
	// used is set by any op after which no recorded case loads.
	used bool
}

func (l library) instance(name string, version int) *instance {
	d := l.choose(name, version)
	return &instance{root: d.root.clone(), version: d.version, mostRows: mostRows}
}

// apply runs an op. One that is not valid changes nothing.
func (in *instance) apply(o op) ([]string, error) {
	switch o[0] {
	case "flag":
		in.flags = append(in.flags, o.text(1))
	case "version":
		return []string{strconv.Itoa(in.version)}, nil
	case "reset":
		in.used = true
		in.root.each(func(f *field) {
			clear(f.value)
			if isString(f.typ) {
				f.value = nil
			}
		})
	case "body":
		return in.write(func(w *writer, s *scope) string { return hex.EncodeToString(w.body(s, in.flags)) })
	case "size":
		return in.write(func(w *writer, s *scope) string { return strconv.Itoa(w.size(s)) })
	case "load", "load_float_colors":
		root, r := in.root.clone(), reader{data: o.bytes(1), floatColors: o[0] != "load", mostRows: in.mostRows}
		r.body(root, in.flags)
		if r.err != nil || in.used {
			return nil, errInvalid
		}
		in.root, in.used = root, true
		return []string{strconv.Itoa(r.at)}, nil
	default:
		return in.applyToField(o)
	}
	return nil, nil
}

// write refuses a result that depends on whether writing replaces rows for good.
func (in *instance) write(run func(*writer, *scope) string) ([]string, error) {
	port, emulator := writer{mostRows: in.mostRows}, writer{mostRows: in.mostRows, replaces: true}
	got := run(&port, in.root)
	if port.err != nil || got != run(&emulator, in.root.clone()) {
		return nil, errInvalid
	}
	return []string{got}, nil
}

func (in *instance) applyToField(o op) ([]string, error) {
	name, hint, index, value := o.lookup()
	target, holder := in.root.find(name, hint, index)
	if target == nil || target.prototype {
		return nil, errInvalid
	}
	var ok bool
	f := target.clone()
	switch kind, _, _ := strings.Cut(o.text(0), "_"); kind {
	case "get":
		if f.typ != o[1] || f.typ == "item" {
			return nil, errInvalid
		}
		return []string{f.get(index)}, nil
	case "include":
		target.excluded = o[value] == false
		return nil, nil
	case "set":
		if strings.HasSuffix(o.text(0), "type2") {
			f.typ, f.writeAs = f.typ2, ""
		}
		ok = f.set(o.text(value), index) && widths[f.writeAs] <= widths[f.typ]
	case "length":
		ok = f.set(fmt.Sprint("u:", o[value]), 0) && holder.sizeArray(f.name, o.number(value))
	case "add":
		f.writeAs = o.text(value)
		ok = isNumber(f.typ) && widths[f.writeAs] <= widths[f.typ]
	case "item":
		f.value = o.bytes(value)
		f.marked, ok = len(f.value) > 0, f.typ == "item"
	default:
		ok = f.typ == kind
		if ok {
			copy(f.element(index), o.bytes(value))
			f.marked = f.marked || o[0] != "color_substruct" && marks(f.typ, o.bytes(value))
		}
	}
	if !ok {
		return nil, errInvalid
	}
	*target, in.used = *f, true
	return nil, nil
}

func (s *scope) sizeArray(count string, n int) bool {
	i := slices.IndexFunc(s.fields, func(f *field) bool { return f.typ == "array" && !f.prototype && f.sizeVariable == count })
	if i >= 0 && s.bodyOf(s.fields[i]) != nil {
		s.bodyOf(s.fields[i]).giveRows(n)
	}
	return i >= 0
}

func (f *field) get(index int) string {
	switch b := f.element(index); {
	case isSigned(f.typ):
		return fmt.Sprint("i:", signed(b))
	case isUnsigned(f.typ) || f.typ == "char":
		return fmt.Sprint("u:", unsigned(b))
	case isFloat(f.typ):
		return fmt.Sprintf("%s:%0*x", f.typ[:1], 2*len(b), unsigned(b))
	case isString(f.typ):
		return fmt.Sprintf("s:%x", b)
	default:
		return hex.EncodeToString(b)
	}
}

func (f *field) set(tagged string, index int) bool {
	tag, text, _ := strings.Cut(tagged, ":")
	if tag == "s" {
		s, _ := hex.DecodeString(text)
		return f.setText(s, index)
	}
	if !isNumber(f.typ) && f.typ != "char" {
		return false
	}
	bits, ok := convert(tag, text, f.typ)
	copy(f.element(index), little(bits, 8))
	f.marked = f.marked || marks(f.typ, f.element(index))
	return ok
}

func (f *field) setText(s []byte, index int) bool {
	if isString(f.typ) {
		f.value, f.marked = s, f.marked || len(s) > 0
		return uint64(len(s)) < 1<<(8*widths[f.typ])
	}
	if f.typ != "char" || index > 0 || len(s) > f.elements || slices.Contains(s, 0) {
		return false
	}
	copy(f.value, s)
	if len(s) == 0 && f.elements == 1 {
		f.value[0] = 0
	}
	f.marked = f.marked || slices.ContainsFunc(s, func(c byte) bool { return c <= 127 })
	return true
}

// convert gives the bits of a tagged number in type t.
func convert(tag, text, t string) (uint64, bool) {
	exact := new(big.Float).SetPrec(200)
	if tag == "u" || tag == "i" {
		exact.SetString(text)
	} else {
		bits, _ := strconv.ParseUint(text, 16, 64)
		x := math.Float64frombits(bits)
		if tag == "f" {
			x = float64(math.Float32frombits(uint32(bits)))
		}
		if same := isFloat(t) && tag == t[:1]; same || math.IsNaN(x) || math.IsInf(x, 0) {
			return bits, same
		}
		exact.SetFloat64(x)
	}
	whole, _ := exact.Int(nil)
	switch {
	case t == "float":
		x, _ := exact.Float32()
		return uint64(math.Float32bits(x)), !math.IsInf(float64(x), 0)
	case t == "double":
		x, _ := exact.Float64()
		return math.Float64bits(x), true
	case isSigned(t):
		return uint64(whole.Int64()), whole.IsInt64() && signed(little(uint64(whole.Int64()), widths[t])) == whole.Int64()
	}
	return whole.Uint64(), whole.Sign() >= 0 && whole.BitLen() <= 8*widths[t]
}
