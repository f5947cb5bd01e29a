// Package peers holds the Go structs of the workloads, and their straight-line codecs.
//
// The code for our own shapes is in own.go and owncode.go. That for the emulator's definitions
// joins the package through a build overlay, and is otherwise missing.
package peers

//go:generate go test ../peergen -update

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/lunixbochs/struc"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/bind"
)

// Loops repeat work on one Go struct. Encode writes what Decode has last read.
type Loops struct {
	Value    any // a pointer to the struct
	Encode   func(n int) ([]byte, error)
	Decode   func(n int) error
	ZeroCopy func(n int) error // of a bound struct only
}

// Peers makes the loops of a workload. Each call gives a struct and a buffer of their own.
type Peers struct {
	// Bind makes one codec, which all the loops from its result share. It runs generated code or the interpreter.
	Bind  func(w *workload.Workload, generated bool) (func() Loops, error)
	Hand  func(wire []byte) Loops
	Struc func(wire []byte) Loops // nil if struc cannot describe the packet
	// Fields is nil unless the workload has a line of code for each typed field.
	Fields func(*workload.Workload) (Loops, error)
}

var registry = map[string]*Peers{}

// Of returns the peers of a workload, or nil if they are not in this build.
func Of(w *workload.Workload) *Peers { return registry[w.Key()] }

// HaveReal reports whether the peers of the emulator's definitions are in this build.
func HaveReal() bool { return Of(&workload.Workload{Name: workload.Chat, Real: true}) != nil }

func register[T any](key string, encode func([]byte, *T) ([]byte, error), decode func([]byte, *T) (int, error)) {
	registry[key] = &Peers{Bind: bound[T], Hand: func(wire []byte) Loops {
		v, buf := new(T), []byte(nil)
		return Loops{
			Value: v,
			Encode: func(n int) (out []byte, err error) {
				for out = buf; n > 0 && err == nil; n-- {
					out, err = encode(out[:0], v)
				}
				buf = out
				return out, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					_, err = decode(wire, v)
				}
				return err
			},
		}
	}}
}

// bound writes each loop out in full, because a method value would add a call to each turn.
func bound[T any](w *workload.Workload, generated bool) (func() Loops, error) {
	var options []bind.Option
	if !generated {
		options = append(options, bind.WithInterpreter())
	}
	codec, err := bind.New[T](w.Builder, w.Struct, w.Client, options...)
	if writing, reading := codec.RunsGeneratedCode(); err == nil && (writing != generated || reading != generated) {
		err = errors.New("the generated code is stale: run go generate in package peers")
	}
	return func() Loops {
		v, buf, wire := new(T), []byte(nil), w.Wire
		return Loops{
			Value: v,
			Encode: func(n int) (out []byte, err error) {
				for out = buf; n > 0 && err == nil; n-- {
					out, err = codec.Append(out[:0], v)
				}
				buf = out
				return out, err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					_, err = codec.Decode(wire, v)
				}
				return err
			},
			ZeroCopy: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					_, err = codec.DecodeZeroCopy(wire, v)
				}
				return err
			},
		}
	}, err
}

func registerStruc[T any](key string, order binary.ByteOrder) {
	registry[key].Struc = func(wire []byte) Loops {
		v, options := new(T), &struc.Options{Order: order}
		var out bytes.Buffer
		var in bytes.Reader
		return Loops{
			Value: v,
			Encode: func(n int) (_ []byte, err error) {
				for ; n > 0 && err == nil; n-- {
					out.Reset()
					err = struc.PackWithOptions(&out, v, options)
				}
				return out.Bytes(), err
			},
			Decode: func(n int) (err error) {
				for ; n > 0 && err == nil; n-- {
					in.Reset(wire)
					err = struc.UnpackWithOptions(&in, v, options)
				}
				return err
			},
		}
	}
}
