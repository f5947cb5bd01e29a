// Package export writes a packet's definition as XML, so that one built in code can
// move into a file. It is apart from package packet so that servers link no XML writer.
package export

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/internal/textfile"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

// ErrNoSpelling means that XML cannot say what a definition does.
var ErrNoSpelling = errors.New("XML cannot express the definition")

// XML returns a file that defines the struct of ps, after the substructs and the names of
// values that it needs.
// Loaded by itself, the file gives a struct of the same name, version and bytes. Values,
// flags and exclusions belong to the instance, and are not written. Codecs and registered
// encodings are written by name, so the builder that loads the file must have them too.
// A part with ByClient is written once for each version, with a condition on the client.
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
	want, err := normalize(def)
	if err != nil {
		return nil, err
	}
	text, options, err := write(want)
	if err != nil {
		return nil, err
	}
	return text, check(want, text, options)
}

// check loads text, and says how it differs from want.
func check(want *schema.Struct, text []byte, options []builder.Option) error {
	sb := builder.NewStructBuilder(options...)
	if err := sb.Load(builder.Reader("the XML", bytes.NewReader(text))); err != nil {
		return err
	}
	structs := private.Of(sb).Current().Structs
	got, err := normalize(structs[len(structs)-1])
	if err != nil {
		return err
	}
	if path, differs := firstDifference(want.Fields, got.Fields); differs {
		return fmt.Errorf("field %q would not load as it is defined", path)
	}
	if path, differs := firstDifference(want.Framing.Header.Parts, got.Framing.Header.Parts); differs {
		return fmt.Errorf("field %q of the header would not load as it is defined", path)
	}
	got.Fields, got.Framing.Header.Parts = want.Fields, want.Framing.Header.Parts
	if !reflect.DeepEqual(want, got) {
		return errors.New("its name or its framing would not load as it is defined")
	}
	return nil
}

// firstDifference compares normalized fields. The names of substructs and enumerations do not count.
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
		if !reflect.DeepEqual(alone(w), alone(g)) {
			return w.Name, true
		}
	}
	return "", len(got) > len(want)
}

// alone returns a field without its content, and without the name of its enumeration.
func alone(f schema.Field) schema.Field {
	f.Fields, f.Struct = nil, nil
	if f.Enum != nil {
		f.Enum = &describe.Enum{IsFlags: f.Enum.IsFlags, Values: f.Enum.Values}
	}
	return f
}
