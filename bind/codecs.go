package bind

import (
	"errors"
	"maps"
	"sync"
	"sync/atomic"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/catalog"
	"git.sharkk.net/eq2go/packetstruct/internal/gobind"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Codecs hands out the codecs of one struct for any client version, always from the
// definitions that its builder has now. It is safe for concurrent use, and cheap
// enough to ask for each packet.
type Codecs[T any] struct {
	store   *catalog.Store
	name    string
	options gobind.Options

	current atomic.Pointer[codecCache[T]]
	filling sync.Mutex
}

// codecCache does not change once it is current.
type codecCache[T any] struct {
	set       *catalog.Set
	byClient  map[types.Version]*Codec[T]
	byVariant map[*catalog.Variant]*Codec[T]
}

// maxClients bounds the cache, since a client states its own version.
const maxClients = 1024

// NewCodecs returns the codecs of a struct. Each is made on first use; see [Codecs.Check].
func NewCodecs[T any](sb *builder.StructBuilder, name string, opts ...Option) *Codecs[T] {
	c := &Codecs[T]{name: name, options: collect(opts)}
	if sb != nil {
		c.store = private.Of(sb)
	}
	c.current.Store(new(codecCache[T]))
	return c
}

// For returns the codec for a client, with the errors of [New].
func (c *Codecs[T]) For(client types.Version) (*Codec[T], error) {
	if c == nil || c.store == nil {
		return nil, errNoBuilder
	}
	set := c.store.Current()
	if cache := c.current.Load(); cache.set == set {
		if codec := cache.byClient[client]; codec != nil {
			return codec, nil
		}
	}
	return c.fill(set, client)
}

func (c *Codecs[T]) fill(set *catalog.Set, client types.Version) (*Codec[T], error) {
	variant, err := set.Find(c.name, client)
	if err != nil {
		return nil, err
	}
	c.filling.Lock()
	defer c.filling.Unlock()
	cache := *c.current.Load()
	if cache.set != set {
		cache = codecCache[T]{set: set}
	}
	shared := cache.byVariant[variant]
	if shared == nil {
		shared, err = newCodec[T](c.store, variant, client, c.options)
		if err != nil {
			return nil, err
		}
		cache.byVariant = with(cache.byVariant, variant, shared)
	}
	codec := *shared
	codec.client = set.Options.Wrap(client)
	if len(cache.byClient) < maxClients {
		cache.byClient = with(cache.byClient, client, &codec)
	}
	c.current.Store(&cache)
	return &codec, nil
}

func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	grown := map[K]V{key: value}
	maps.Copy(grown, m)
	return grown
}

// Check binds T to every version of the struct and returns all errors. Call it at
// start-up and after a reload, so that no mismatch waits for a client to find it.
func (c *Codecs[T]) Check() error {
	if c == nil || c.store == nil {
		return errNoBuilder
	}
	family := c.store.Current().Family(c.name)
	if family == nil {
		_, err := c.For(types.Latest)
		return err
	}
	var errs []error
	for i := range family.Variants {
		_, err := c.For(family.Variants[i].From)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
