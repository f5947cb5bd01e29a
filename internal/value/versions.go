package value

import (
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/interp"
)

// This file answers whether other versions of a struct have a name that this one lacks.
// Half of a real server's calls can be for such names, so the answers are remembered.

// maxMisses bounds the memory that names with row numbers in them can take.
const maxMisses = 1 << 16

// Miss is what is known of a name that this version lacks.
type Miss struct {
	Name string
	// Elsewhere is set if another version has the name.
	Elsewhere bool
}

// Miss returns what [Template.RememberMiss] stored under a key, or nil.
func (t *Template) Miss(key []byte) *Miss {
	if t.missCount.Load() == 0 {
		return nil
	}
	value, _ := t.misses.Load(interp.Alias(key))
	miss, _ := value.(*Miss)
	return miss
}

// RememberMiss records the outcome of a request under a key.
func (t *Template) RememberMiss(key []byte, miss *Miss) {
	if t.missCount.Load() < maxMisses {
		t.misses.Store(string(key), miss)
		t.missCount.Add(1)
	}
}

// AnyVersion reports whether the layout of any version passes a test that looks for a name.
func (t *Template) AnyVersion(name string, has func(*layout.Layout) bool) bool {
	for l := range t.Versions(name) {
		if has(l) {
			return true
		}
	}
	return false
}

// AnyVersionHas reports whether any version has a field of a name or path.
func (t *Template) AnyVersionHas(name string) bool {
	return t.AnyVersion(name, func(l *layout.Layout) bool {
		_, ok := l.Route(name)
		return ok
	})
}

// AnyVersionHasKey reports whether any version has a member with a key in the counterpart of a group.
func (t *Template) AnyVersionHasKey(g *layout.Group, key string) bool {
	path := g.Path(nil) + key
	cacheKey := append([]byte(path), 2)
	miss := t.Miss(cacheKey)
	if miss == nil {
		miss = &Miss{path, t.AnyVersion(path, func(l *layout.Layout) bool {
			same := l.Counterpart(g)
			return same != nil && same.Find(key) != nil
		})}
		t.RememberMiss(cacheKey, miss)
	}
	return miss.Elsewhere
}
