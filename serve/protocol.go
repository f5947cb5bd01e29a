package serve

import (
	"fmt"
	"reflect"
	"slices"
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
	values sync.Pool // of *T, to decode into
}

func bindingOf[T Message](p *protocol) (*binding[T], error) {
	t := reflect.TypeFor[T]()
	found, ok := p.bindings.Load(t)
	if !ok {
		if t.Kind() != reflect.Struct {
			return nil, fmt.Errorf("serve: %v is not a struct; pass the value, and not a pointer to it", t)
		}
		var zero T
		b := &binding[T]{name: zero.StructName(), codecs: bind.NewCodecs[T](p.builder, zero.StructName())}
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

// hasSlices reports whether decoding can leave a type with slices.
func hasSlices(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return hasSlices(f.Type) })
	case reflect.Array:
		return hasSlices(t.Elem())
	case reflect.Pointer:
		return t.Elem().Kind() == reflect.Slice
	default:
		return t.Kind() == reflect.Slice
	}
}
