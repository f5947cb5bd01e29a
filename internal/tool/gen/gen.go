// Package gen writes Go source for loaded definitions: one tagged type a struct, for
// package bind, and constants for the opcodes and the names of values. It reads the descriptions of the
// layouts, and knows no wire rule.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Options says what to generate.
type Options struct {
	Package string
	// PackageDoc adds a package comment, for a file that is alone in its package.
	PackageDoc bool
	// Structs and Clients narrow the output. Empty, they stand for all.
	Structs []string
	Clients []types.Version
	// Opcodes gives the numbers of the opcode names. It needs exactly one client.
	Opcodes *eq2.OpcodeTable
	// Code adds the straight-line code that package bind runs in place of the interpreter.
	Code bool
}

// Check finds the faults of the options that do not depend on the definitions.
func (o *Options) Check() error {
	switch {
	case !token.IsIdentifier(o.Package) || o.Package == "_":
		return fmt.Errorf("%q cannot be the name of a Go package", o.Package)
	case o.Opcodes != nil && len(o.Clients) != 1:
		return errors.New("opcode numbers differ between clients, so they need exactly one client version")
	}
	return nil
}

// packetType is a struct that gets a type of its own.
type packetType struct {
	name    string
	layouts []*describe.Layout // oldest first
}

func (p *packetType) structName() string { return p.layouts[0].Name }

// Generate returns a formatted Go file. The same input always gives the same bytes.
func Generate(sb *builder.StructBuilder, options Options) ([]byte, error) {
	packets, err := choose(sb, options)
	if err != nil {
		return nil, err
	}
	w := newWriter(packets)
	if err := w.opcodes(packets, options); err != nil {
		return nil, err
	}
	w.packets(packets)
	enums := sb.Enums()
	if len(options.Structs) > 0 {
		enums = usedBy(packets, enums)
	}
	w.enums(enums)
	if options.Code {
		if err := w.code(sb, packets); err != nil {
			return nil, err
		}
	}
	var doc string
	if options.PackageDoc {
		doc = "// Package " + options.Package + " holds packet types for package bind, and their opcodes.\n"
	}
	return w.file(options.Package, doc)
}

// GenerateCode returns what [Options.Code] adds, as a file of its own.
func GenerateCode(sb *builder.StructBuilder, options Options) ([]byte, error) {
	packets, err := choose(sb, options)
	if err != nil {
		return nil, err
	}
	w := newWriter(packets)
	if err := w.code(sb, packets); err != nil {
		return nil, err
	}
	return w.file(options.Package, "")
}

// choose returns the structs that were asked for, in load order.
func choose(sb *builder.StructBuilder, options Options) ([]*packetType, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	var errs []error
	wanted := map[string]bool{}
	for _, name := range options.Structs {
		wanted[name] = true
		if len(Layouts(sb, name, options.Clients...)) > 0 {
			continue
		}
		newest := types.Latest
		if len(options.Clients) > 0 {
			newest = slices.Max(options.Clients)
		}
		_, err := sb.Variant(name, newest)
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	var packets []*packetType
	for _, name := range sb.StructNames() {
		if len(wanted) > 0 && !wanted[name] {
			continue
		}
		if layouts := Layouts(sb, name, options.Clients...); len(layouts) > 0 {
			packets = append(packets, &packetType{identifier(name), layouts})
		}
	}
	if len(packets) == 0 {
		return nil, fmt.Errorf("%w to generate a type from", builder.ErrNoDefinition)
	}
	return packets, nil
}

// Layouts returns the layouts of a struct that the clients use, oldest first, and compiles
// no others. With no clients it returns them all.
func Layouts(sb *builder.StructBuilder, name string, clients ...types.Version) (layouts []*describe.Layout) {
	if len(clients) == 0 {
		for _, v := range sb.Variants(name) {
			clients = append(clients, v.From)
		}
	}
	for _, client := range clients {
		if l, err := sb.Layout(name, client); err == nil {
			layouts = append(layouts, l)
		}
	}
	slices.SortFunc(layouts, func(a, b *describe.Layout) int { return cmp.Compare(a.From, b.From) })
	return slices.Compact(layouts)
}
