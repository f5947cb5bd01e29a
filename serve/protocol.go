package serve

import (
	"fmt"
	"reflect"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// protocol is what all connections of a mux share, whatever their state.
type protocol struct {
	builder            *builder.StructBuilder
	store              *catalog.Store
	registry           *frame.Registry
	incoming, outgoing types.Direction
	bindings           sync.Map // from a reflect.Type to its *binding
}

func newProtocol(sb *builder.StructBuilder, incoming types.Direction) *protocol {
	if sb == nil {
		sb = builder.NewStructBuilder()
	}
	p := &protocol{builder: sb, store: private.Of(sb), registry: frame.NewRegistry(sb), incoming: incoming}
	switch incoming {
	case types.ToServer:
		p.outgoing = types.ToClient
	case types.ToClient:
		p.outgoing = types.ToServer
	default:
		p.outgoing = types.Both
	}
	return p
}

// binding ties a Go type to its struct.
type binding[T Message] struct {
	name   string
	codecs *bind.Codecs[T]
	// With isShared, values holds the *T to decode into. Otherwise each connection has its own.
	isShared bool
	values   sync.Pool
}

func bindingOf[T Message](p *protocol) (*binding[T], error) {
	t := reflect.TypeFor[T]()
	found, ok := p.bindings.Load(t)
	if !ok {
		if t.Kind() != reflect.Struct {
			return nil, fmt.Errorf("serve: %v is not a struct; pass the value itself, and not a pointer or an interface that holds it", t)
		}
		var zero T
		b := &binding[T]{name: zero.StructName(), codecs: bind.NewCodecs[T](p.builder, zero.StructName()), isShared: isShared(t)}
		b.values.New = func() any { return new(T) }
		found, _ = p.bindings.LoadOrStore(t, b)
	}
	return found.(*binding[T]), nil
}

// checked returns the binding of T, if T binds to every version and travels in a direction.
func checked[T Message](p *protocol, direction types.Direction) (*binding[T], error) {
	b, err := bindingOf[T](p)
	if err == nil {
		err = b.codecs.Check()
	}
	if err == nil {
		err = p.checkDirection(b.name, direction)
	}
	return b, err
}

// checkDirection refuses a struct of which no version is a frame that travels in a direction.
func (p *protocol) checkDirection(name string, direction types.Direction) error {
	family := p.store.Current().Family(name)
	for i := 0; family != nil && i < len(family.Variants); i++ {
		f := &family.Variants[i].Struct.Framing
		isFrame := f.HasOpcode() || f.Opens
		if isFrame && f.Direction.Matches(direction) && (!f.ByNameOnly || direction == p.outgoing) {
			return nil
		}
	}
	return fmt.Errorf("%w: no frame that travels %v is a %s", frame.ErrProtocol, direction, name)
}

// isShared reports whether all connections share the values that a type is decoded into. That is
// so if it has slices, which a hostile frame can make large, and decoding overwrites all of it.
func isShared(t reflect.Type) bool {
	hasSlices := false
	seen := map[reflect.Type]bool{reflect.TypeFor[types.Color](): true, reflect.TypeFor[types.Equipment](): true}
	for due := []reflect.Type{t}; len(due) > 0; due = due[1:] {
		part := due[0]
		switch kind := part.Kind(); {
		case seen[part]:
		case kind == reflect.Array || kind == reflect.Slice || kind == reflect.Pointer:
			hasSlices = hasSlices || kind == reflect.Slice
			due = append(due, part.Elem())
		case kind == reflect.Struct:
			for i := range part.NumField() {
				f := part.Field(i)
				if tag := f.Tag.Get("packet"); tag == "-" || tag == "" && !f.Anonymous {
					return false
				}
				due = append(due, f.Type)
			}
		}
		seen[part] = true
	}
	return hasSlices
}
