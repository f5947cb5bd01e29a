// Package catalog holds loaded definitions: immutable sets, the choice of a version,
// and the cache of compiled layouts.
package catalog

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/suggest"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/internal/value"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The two ways in which a struct can be missing.
var (
	ErrUnknownStruct = errors.New("unknown struct")
	ErrNoDefinition  = errors.New("no definition")
)

// Options are the settings of a builder.
type Options struct {
	WideVersions bool
	Mode         value.Mode
	Limits       types.Limits
	// Codecs and Charsets hold what has been registered. Those of Charsets are keys from [CharsetKey].
	Codecs   map[string]*schema.Codec
	Charsets map[string]*schema.Charset
	// WideProtocol is set while a protocol is loaded that asks for wide versions.
	WideProtocol bool
}

// CharsetKey returns what the spellings of an encoding's name have in common.
func CharsetKey(name string) string {
	return strings.ToLower(separators.Replace(name))
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Wrap cuts a plain version to 16 bits, as the emulator does, unless versions are wide.
func (o *Options) Wrap(v types.Version) types.Version {
	if o.WideVersions || o.WideProtocol || v.IsDotted() {
		return v
	}
	return v & 0xFFFF
}

// Set is an immutable snapshot of all that a builder has loaded.
type Set struct {
	Options Options
	// Structs lists the definitions in load order: also those that lost a tie, but
	// not those that an overlay replaced.
	Structs []*schema.Struct
	// Protocol is nil unless a Protocol element was loaded.
	Protocol *schema.Protocol
	// Enums holds the enumerations and the sets of flags, by name.
	Enums map[string]*describe.Enum
	// Diagnostics holds the warnings and notes found while loading.
	Diagnostics []schema.Diagnostic

	families map[string]*Family
	measure  schema.Measure
	lint     *lintResult
}

type lintResult struct {
	once        sync.Once
	diagnostics []schema.Diagnostic
}

// Lint returns the result of run, which it calls only once for each set.
func (s *Set) Lint(run func() []schema.Diagnostic) []schema.Diagnostic {
	if s.lint == nil { // Nothing was ever loaded.
		return nil
	}
	s.lint.once.Do(func() { s.lint.diagnostics = run() })
	return s.lint.diagnostics
}

// Family returns the versions of a struct, or nil.
func (s *Set) Family(name string) *Family { return s.families[name] }

// Names yields the struct names in sorted order.
func (s *Set) Names() iter.Seq[string] { return slices.Values(slices.Sorted(maps.Keys(s.families))) }

// Find returns the variant of a struct that a client uses.
func (s *Set) Find(name string, client types.Version) (*Variant, error) {
	family := s.families[name]
	if family == nil {
		return nil, fmt.Errorf("%w %q%s", ErrUnknownStruct, name, suggest.Hint(name, s.Names()))
	}
	if v := family.Find(s.Options.Wrap(client)); v != nil {
		return v, nil
	}
	return nil, fmt.Errorf("%w of %s for client %v: the oldest is %v", ErrNoDefinition, textfile.Escape(name), client, family.Structs[0].Version)
}

// Draft is a set that is being loaded into. Dropping it leaves its source as it was.
type Draft struct {
	// Set may be changed in its Protocol, Enums and Diagnostics. The Protocol is shared with
	// the source, so it must be replaced and never changed in place.
	Set
	changed  map[string][]*schema.Struct
	replaced map[string][]*schema.Struct
}

// Edit starts a draft from s.
func (s *Set) Edit() *Draft {
	d := &Draft{Set: *s, changed: map[string][]*schema.Struct{}, replaced: map[string][]*schema.Struct{}}
	d.Structs, d.Diagnostics = slices.Clip(s.Structs), slices.Clip(s.Diagnostics)
	d.Enums = map[string]*describe.Enum{}
	maps.Copy(d.Enums, s.Enums)
	return d
}

// Versions returns the choosable definitions of a name, by rising version.
func (d *Draft) Versions(name string) []*schema.Struct {
	list, ok := d.changed[name]
	if family := d.families[name]; !ok && family != nil {
		return family.Structs
	}
	return list
}

// Choose returns the definition loaded so far with the greatest version that is not
// above v, or nil.
func (d *Draft) Choose(name string, v types.Version) *schema.Struct {
	list := d.Versions(name)
	if i := countUpTo(list, v); i > 0 {
		return list[i-1]
	}
	return nil
}

func countUpTo(list []*schema.Struct, v types.Version) int {
	i, _ := slices.BinarySearchFunc(list, v, func(s *schema.Struct, v types.Version) int {
		if s.Version <= v {
			return -1
		}
		return 1
	})
	return i
}

// Add adds a sealed struct. If its name and version are taken, the first stays in
// force and is returned. The error says that the set has grown too large.
func (d *Draft) Add(s *schema.Struct) (first *schema.Struct, err error) {
	d.measure.Add(s.Measure, 1)
	if err := d.measure.Check(); err != nil {
		return nil, err
	}
	d.Structs = append(d.Structs, s)
	list := d.Versions(s.Name)
	i := countUpTo(list, s.Version)
	if i > 0 && list[i-1].Version == s.Version {
		return list[i-1], nil
	}
	if _, own := d.changed[s.Name]; !own {
		list = slices.Clone(list)
	}
	d.changed[s.Name] = slices.Insert(list, i, s)
	return nil, nil
}

// Remove drops every version of a name, for an overlay to replace it.
func (d *Draft) Remove(name string) {
	d.replaced[name] = append(d.replaced[name], d.Versions(name)...)
	d.changed[name] = nil
}

// Finish returns the new set. The draft must not be used again.
func (d *Draft) Finish() *Set {
	s := d.Set
	s.lint = new(lintResult)
	if len(d.replaced) > 0 {
		s.Structs = slices.DeleteFunc(slices.Clone(s.Structs), func(s *schema.Struct) bool { return slices.Contains(d.replaced[s.Name], s) })
	}
	s.families = make(map[string]*Family, len(d.families)+len(d.changed))
	maps.Copy(s.families, d.families)
	for name, list := range d.changed {
		delete(s.families, name)
		if len(list) > 0 {
			s.families[name] = newFamily(list, d.replaced[name], d.families[name], s.Options)
		}
	}
	return &s
}
