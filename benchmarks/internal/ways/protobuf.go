package ways

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unique"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"git.sharkk.net/eq2go/packetstruct/benchmarks/internal/workload"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// protobuf holds the fields that the workload sets in a dynamicpb message. An array or
// a repeated substruct is a repeated message, and any other substruct is flattened.
func protobuf(w *workload.Workload) Way {
	return Way{Dynamicpb, func() (Runner, error) {
		desc, err := describe(w)
		if err != nil {
			return Runner{}, err
		}
		var sets, gets tree
		for _, s := range w.Sets {
			sets.add(s.Place, protoValue(s.Field, s.Value), 0)
		}
		for i, g := range w.Gets {
			gets.add(g.Place, protoreflect.Value{}, i)
		}
		got := make([]protoreflect.Value, len(w.Gets))
		var wire []byte
		encode := func(n int) (_ []byte, err error) {
			for ; n > 0 && err == nil; n-- {
				m := dynamicpb.NewMessage(desc)
				sets.set(m)
				wire, err = proto.Marshal(m)
			}
			return wire, err
		}
		decode := func(n int) (err error) {
			for ; n > 0 && err == nil; n-- {
				m := dynamicpb.NewMessage(desc)
				err = proto.Unmarshal(wire, m)
				if err == nil {
					gets.get(m, got)
				}
			}
			return err
		}
		_, err = encode(1)
		return Runner{encode, decode, func(i int) any { return got[i].Interface() }}, err
	}}
}

// tree lists what is done to one message.
type tree struct {
	leaves []leaf
	lists  []*list
}

type leaf struct {
	name   protoreflect.Name
	value  protoreflect.Value // to set
	result int                // where a value that is read goes
}

type list struct {
	name protoreflect.Name
	rows []*tree
}

func (t *tree) add(at workload.Place, value protoreflect.Value, result int) {
	lists, name := protoPath(at)
	for _, step := range lists {
		i := slices.IndexFunc(t.lists, func(l *list) bool { return l.name == step.name })
		if i < 0 {
			i, t.lists = len(t.lists), append(t.lists, &list{name: step.name})
		}
		l := t.lists[i]
		for len(l.rows) <= step.row {
			l.rows = append(l.rows, &tree{})
		}
		t = l.rows[step.row]
	}
	t.leaves = append(t.leaves, leaf{name, value, result})
}

func (t *tree) set(m protoreflect.Message) {
	fields := m.Descriptor().Fields()
	for i := range t.leaves {
		m.Set(fields.ByName(t.leaves[i].name), t.leaves[i].value)
	}
	for _, l := range t.lists {
		rows := m.Mutable(fields.ByName(l.name)).List()
		for _, row := range l.rows {
			row.set(rows.AppendMutable().Message())
		}
	}
}

func (t *tree) get(m protoreflect.Message, results []protoreflect.Value) {
	fields := m.Descriptor().Fields()
	for i := range t.leaves {
		results[t.leaves[i].result] = m.Get(fields.ByName(t.leaves[i].name))
	}
	for _, l := range t.lists {
		rows := m.Get(fields.ByName(l.name)).List()
		for i, row := range l.rows {
			row.get(rows.Get(i).Message(), results)
		}
	}
}

type listStep struct {
	name protoreflect.Name
	row  int
}

// protoPath returns the repeated messages on the way to a place, and the name of its field.
func protoPath(at workload.Place) (lists []listStep, field protoreflect.Name) {
	name := func(s string) protoreflect.Name {
		return protoreflect.Name(unique.Make(strings.ReplaceAll(s, "#", "_")).Value())
	}
	prefix := ""
	for _, step := range at.Steps() {
		if len(step.Member.Reps) == 1 {
			prefix += step.Member.Key + "_"
		} else {
			lists, prefix = append(lists, listStep{name(prefix + step.Member.Key), step.Index}), ""
		}
	}
	return lists, name(prefix + at.Field.Member.Key)
}

// describe builds the message's descriptor. It is proto2, which spares strings a check for UTF-8.
func describe(w *workload.Workload) (protoreflect.MessageDescriptor, error) {
	root := &descriptorpb.DescriptorProto{Name: proto.String("Packet")}
	file := &descriptorpb.FileDescriptorProto{Name: proto.String("packet.proto"), MessageType: []*descriptorpb.DescriptorProto{root}}
	rowTypes := map[*descriptorpb.FieldDescriptorProto]*descriptorpb.DescriptorProto{}
	for _, s := range w.Sets {
		message := root
		lists, name := protoPath(s.Place)
		for _, step := range lists {
			f := declare(message, step.name, protoreflect.MessageKind)
			if rowTypes[f] == nil {
				rowTypes[f] = &descriptorpb.DescriptorProto{Name: proto.String(fmt.Sprint("Row", len(rowTypes)))}
				f.Label, f.TypeName = descriptorpb.FieldDescriptorProto_LABEL_REPEATED.Enum(), rowTypes[f].Name
				file.MessageType = append(file.MessageType, rowTypes[f])
			}
			message = rowTypes[f]
		}
		kind, _ := protoType(s.Field)
		declare(message, name, kind)
	}
	desc, err := protodesc.NewFile(file, nil)
	if err != nil {
		return nil, err
	}
	return desc.Messages().Get(0), nil
}

// declare returns the field of that name, which it adds if it is new.
func declare(m *descriptorpb.DescriptorProto, name protoreflect.Name, kind protoreflect.Kind) *descriptorpb.FieldDescriptorProto {
	for _, f := range m.Field {
		if f.GetName() == string(name) {
			return f
		}
	}
	f := &descriptorpb.FieldDescriptorProto{
		Name:   proto.String(string(name)),
		Number: proto.Int32(int32(len(m.Field) + 1)),
		Label:  descriptorpb.FieldDescriptorProto_LABEL_OPTIONAL.Enum(),
		Type:   descriptorpb.FieldDescriptorProto_Type(kind).Enum(),
	}
	m.Field = append(m.Field, f)
	return f
}

// protoType returns the kind that holds f, and a value of its Go type.
func protoType(f *layout.Field) (protoreflect.Kind, any) {
	switch t, wide := f.Type, f.Type.Width() == 8; {
	case t.IsString() || t == types.DataStructChar:
		return protoreflect.StringKind, ""
	case t.IsFloat() && (wide || f.KeepsType != nil):
		return protoreflect.DoubleKind, float64(0)
	case t.IsFloat():
		return protoreflect.FloatKind, float32(0)
	case t.IsSigned() && wide:
		return protoreflect.Sint64Kind, int64(0)
	case t.IsSigned():
		return protoreflect.Sint32Kind, int32(0)
	case wide:
		return protoreflect.Uint64Kind, uint64(0)
	}
	return protoreflect.Uint32Kind, uint32(0)
}

func protoValue(f *layout.Field, v any) protoreflect.Value {
	_, like := protoType(f)
	return protoreflect.ValueOf(reflect.ValueOf(v).Convert(reflect.TypeOf(like)).Interface())
}
