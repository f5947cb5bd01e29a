package ways

import (
	"errors"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peergen"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/peers"
	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
)

// typed returns the ways that work on a Go struct.
func typed(w *workload.Workload) ([]Way, error) {
	p := peers.Of(w)
	if p == nil {
		return nil, nil
	}
	bound, boundErr := p.Bind(w, false)
	generated, err := p.Bind(w, true)
	all := []Way{
		structWay(w, Bound, bound),
		structWay(w, ZeroCopy, func() peers.Loops {
			loops := bound()
			return peers.Loops{Value: loops.Value, Decode: loops.ZeroCopy}
		}),
		structWay(w, Generated, generated),
		structWay(w, Hand, func() peers.Loops { return p.Hand(w.Wire) }),
	}
	if p.Struc != nil {
		all = append(all, structWay(w, Struc, func() peers.Loops { return p.Struc(w.Wire) }))
	}
	return all, errors.Join(boundErr, err)
}

// structWay fills the struct by decoding. Check confirms that this gives the workload's values.
func structWay(w *workload.Workload, name string, newLoops func() peers.Loops) Way {
	return Way{name, func() (Runner, error) {
		loops := newLoops()
		got := func(i int) any { return fieldAt(reflect.ValueOf(loops.Value).Elem(), w.Gets[i].Place) }
		return Runner{loops.Encode, loops.Decode, got}, loops.Decode(1)
	}}
}

func fieldAt(v reflect.Value, at workload.Place) any {
	for _, step := range append(at.Steps(), workload.Step{Member: at.Field.Member}) {
		v = v.FieldByName(peergen.GoName(step.Member.Key))
		if v.Kind() == reflect.Array || v.Kind() == reflect.Slice {
			if step.Index >= v.Len() {
				return nil
			}
			v = v.Index(step.Index)
		}
	}
	return v.Interface()
}
