// Package export writes a packet's definition as XML, so that one built in code can
// move into a file. It is apart from package packet so that servers link no XML writer.
package export

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// ErrNoSpelling means that XML cannot say what a definition does.
var ErrNoSpelling = errors.New("XML cannot express the definition")

// XML returns a file that defines the struct of ps, after the substructs that it needs.
// Loaded by itself, the file gives a struct of the same name, version and bytes. Values,
// flags and exclusions belong to the instance, and are not written.
//
// XML loads its own result and compares it with the definition. Any difference is an
// error that matches [ErrNoSpelling]. It also returns the error that ps holds, which
// may stand for a field that was refused.
func XML(ps *packet.PacketStruct) ([]byte, error) {
	if ps == nil {
		return nil, errors.New("export: the packet is nil")
	}
	if err := ps.Err(); err != nil {
		return nil, fmt.Errorf("export: %w", err)
	}
	def := private.Of(ps).Definition()
	if def.Name == "" {
		return nil, fmt.Errorf("export: %w: the struct has no name; give it one with SetName", ErrNoSpelling)
	}
	text, err := spell(def)
	if err != nil {
		return nil, textfile.OneLine(fmt.Errorf("export %s: %w: %w", def.Name, ErrNoSpelling, err))
	}
	return text, nil
}

func spell(def *schema.Struct) ([]byte, error) {
	want, err := normalizer{}.root(def)
	if err != nil {
		return nil, err
	}
	text, err := write(want)
	if err != nil {
		return nil, err
	}
	return text, check(want, text)
}

// check loads text, and says how it differs from want.
func check(want *schema.Struct, text []byte) error {
	sb := builder.NewStructBuilder(builder.WithWideVersions())
	if err := sb.Load(builder.Reader("the XML", bytes.NewReader(text))); err != nil {
		return err
	}
	structs := private.Of(sb).Current().Structs
	got, err := normalizer{}.root(structs[len(structs)-1])
	if err != nil {
		return err
	}
	if path, differs := firstDifference(want.Fields, got.Fields); differs {
		return fmt.Errorf("field %q would not load as it is defined", path)
	}
	got.Fields = want.Fields
	if !reflect.DeepEqual(want, got) {
		return errors.New("its name would not load as it is defined")
	}
	return nil
}

// firstDifference compares normalized fields. The names of substructs do not count.
func firstDifference(want, got []schema.Field) (path string, differs bool) {
	for i, w := range want {
		if i == len(got) {
			return w.Name, true
		}
		g := got[i]
		if inner, differs := firstDifference(w.Content(), g.Content()); differs {
			if w.IsTransparent() {
				return inner, true
			}
			return w.Name + "." + inner, true
		}
		w.Fields, w.Struct, g.Fields, g.Struct = nil, nil, nil, nil
		if !reflect.DeepEqual(w, g) {
			return w.Name, true
		}
	}
	return "", len(got) > len(want)
}
