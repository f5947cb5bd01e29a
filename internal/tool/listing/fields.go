package listing

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// appendFields lists fields in wire order, each followed by those inside it.
func appendFields(list []Field, fields []*describe.Field) []Field {
	for _, f := range fields {
		switch {
		case f.Type != types.DataStructSubstruct:
			list = append(list, fieldOf(f))
		case f.Index == 0 && hasValues(f):
			list = append(list, substructOf(f))
		}
		list = appendFields(list, f.Fields)
	}
	return list
}

// hasValues reports whether a substruct holds more than other empty substructs.
func hasValues(substruct *describe.Field) bool {
	return slices.ContainsFunc(substruct.Fields, func(f *describe.Field) bool {
		return f.Type != types.DataStructSubstruct || hasValues(f)
	})
}

func fieldOf(f *describe.Field) Field {
	line := Field{
		Path: f.Path(), Type: f.Type.String() + times(f.Elements), Detail: strings.Join(f.Details, ", "), Condition: f.Condition,
		Offset: known(f.BitOffset), InRow: f.Depth > 0, Size: known(f.BitSize), Key: f.Name,
	}
	outer := f.Parent
	// Padding and framing belong to their row, and not to a substruct in it.
	for f.Key == "" && outer != nil && outer.Type == types.DataStructSubstruct {
		outer = outer.Parent
	}
	for ; outer != nil; outer = outer.Parent {
		line.Key = outer.Name + "." + line.Key
		line.Repeat = line.Repeat || outer.Index < outer.Copies-1
	}
	return line
}

// substructOf returns the one line that stands for all copies of a substruct.
func substructOf(first *describe.Field) Field {
	line := fieldOf(first)
	line.Type += times(first.Copies)
	line.Detail = first.Substruct
	if first.Copies > 1 {
		line.Path = strings.TrimSuffix(line.Path, "[0]")
	}
	return line
}

func times(n int) string {
	if n <= 1 {
		return ""
	}
	return fmt.Sprintf("[%d]", n)
}

func known(bits int64) *Bits {
	if bits == describe.Unknown {
		return nil
	}
	return (*Bits)(&bits)
}
