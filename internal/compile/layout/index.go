package layout

import (
	"cmp"
	"slices"
	"strings"
)

// Name is all that one flattened name, without its row suffix, can stand for. The
// exported fields are short cuts that give the same answer as [Layout.Find].
type Name struct {
	// Cell is that of Root, or else of Row.
	Cell Cell

	// Root is what the name finds with index 0, if that is a field of the root.
	// With Exact, it is the answer for every index within its elements.
	Root  *Field
	Exact bool
	// Row is what the name with a row suffix finds, if that row exists. With Sole,
	// no other field could be meant even if it does not.
	Sole bool
	Row  *Field
	// Nested is what the name finds with the suffix of a nested row, if that row exists.
	Nested *Field

	fields []*Field // the last of this name in each body, by body
	// rivalled is set when another name could be taken for this one with a row and a hint.
	rivalled bool
}

// Name returns the entry of a name, or nil.
func (l *Layout) Name(name string) *Name { return l.names.get(name) }

// NameBytes is Name for a name in a buffer.
func (l *Layout) NameBytes(name []byte) *Name { return l.names.get(view(name)) }

// substructName is a field of the root as SetSubstructDataByName names it.
type substructName struct {
	substruct, name string
	rep             int
	field           *Field
}

// SubstructCells returns the cell that a field of a substruct of the root has in each
// repetition. It may give fewer, and the name then has to be built and looked up.
func (l *Layout) SubstructCells(substruct, name string) []Cell {
	if fields := l.substructs.get(substruct); fields != nil {
		if cells := fields.get(name); cells != nil {
			return *cells
		}
	}
	return nil
}

func (l *Layout) fieldIn(body *Body, name string) *Field {
	if entry := l.names.get(name); entry != nil {
		for _, f := range entry.fields {
			if f.Body == body {
				return f
			}
		}
	}
	return nil
}

func (c *compiler) indexNames() {
	c.names.reserve(len(c.Fields) + len(c.inSubstructs))
	for _, body := range c.Bodies {
		for _, f := range body.Fields {
			if f.Member == nil {
				continue
			}
			entry := c.names.add(f.Name)
			if n := len(entry.fields); n > 0 && entry.fields[n-1].Body == body {
				entry.fields = slices.Clip(entry.fields[:n-1])
			}
			if id := f.Primary.ID; len(entry.fields) == 0 {
				entry.fields = c.Fields[id : id+1 : id+1]
			} else {
				entry.fields = append(entry.fields, f.Primary)
			}
		}
	}
}

func (c *compiler) addShortCuts() {
	c.addRootShortCuts()
	c.addRowShortCuts()
	c.addNestedShortCuts()
	for i := range c.names.entries {
		if n := &c.names.entries[i].value; n.Root != nil || n.Row != nil {
			n.Cell = cmp.Or(n.Root, n.Row).Cell
		}
	}
	c.substructs.reserve(0)
	for _, s := range c.inSubstructs {
		fields := c.substructs.add(s.substruct)
		if fields.slots == nil {
			fields.reserve(len(s.field.Member.Group.Members))
		}
		reps := fields.add(s.name)
		if f := c.fieldIn(c.Root, s.field.Name); s.rep == len(*reps) && f != nil && f.Elements > 0 {
			*reps = append(*reps, f.Cell)
		}
	}
}

// addNestedShortCuts finds the fields of nested arrays that no other name can shadow.
// A rival would have to be the same name with more digits after it.
func (c *compiler) addNestedShortCuts() {
	for _, body := range slices.Backward(c.Bodies) {
		for _, f := range body.Fields {
			if body.Depth == classicDepth && f.Elements > 0 && c.fieldIn(body, f.Name) == f && bareName(f.Name) == f.Name {
				c.names.get(f.Name).Nested = f
			}
		}
	}
	for i := 0; i < len(c.Fields) && c.Depth >= classicDepth; i++ {
		name := c.Fields[i].Name
		if bare := bareName(name); bare != name && isDigit(name[len(bare)]) && c.names.get(bare) != nil {
			c.names.get(bare).Nested = nil
		}
	}
}

func bareName(name string) string {
	for name != "" && (isDigit(name[len(name)-1]) || name[len(name)-1] == '_') {
		name = name[:len(name)-1]
	}
	return name
}

// SplitNested takes the outer row off a stem, as the short cut [Name.Nested] needs it.
func SplitNested(stem string) (name string, outer int, ok bool) {
	if n := trailingDigits(stem); n > 0 {
		return splitOuter(stem, n)
	}
	return "", 0, false
}

func (c *compiler) addRootShortCuts() {
	for _, f := range c.Root.Fields {
		if f.Elements == 0 || c.fieldIn(c.Root, f.Name) != f {
			continue
		}
		entry := c.names.get(f.Name)
		entry.Root, entry.Exact = f, true
		if stem, hinted := strings.CutSuffix(f.Name, "_0"); hinted {
			if entry := c.names.add(stem); !entry.Exact {
				entry.Root = f
			}
		}
	}
}

// addRowShortCuts finds the row fields that no other name can shadow.
func (c *compiler) addRowShortCuts() {
	if len(c.Root.Bodies) == 0 {
		return
	}
	for _, f := range c.Fields {
		name := f.Name
		for range 2 {
			end := len(name)
			for end > 0 && isDigit(name[end-1]) {
				end--
			}
			if end == 0 || name[end-1] != '_' {
				break
			}
			if name = name[:end-1]; c.names.get(name) != nil {
				c.names.get(name).rivalled = true
			}
		}
	}
	isNested := func(f *Field) bool { return f.Body.Depth == classicDepth }
	for _, body := range c.Root.Bodies {
		for _, f := range body.Fields {
			entry := c.names.get(f.Name)
			shadowed := entry == nil || entry.rivalled
			for n := range trailingDigits(f.Name) {
				name, _, ok := splitOuter(f.Name, n+1)
				shadowed = shadowed || ok && slices.ContainsFunc(c.fieldsNamed(name), isNested)
			}
			if !shadowed {
				entry.chooseRow()
			}
		}
	}
}

func (n *Name) chooseRow() {
	if n.Row != nil {
		return
	}
	for _, f := range n.fields {
		if f.Body.Depth != 1 || f.Elements == 0 {
			continue
		}
		if n.Sole = n.Row == nil; !n.Sole {
			return
		}
		n.Row = f
	}
}
