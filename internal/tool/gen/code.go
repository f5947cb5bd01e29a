package gen

import (
	"reflect"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/codegen"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// code writes the straight-line code of the packets' types.
func (w *writer) code(sb *builder.StructBuilder, packets []*packetType) error {
	var file codegen.File
	for _, p := range packets {
		clients := make([]types.Version, len(p.layouts))
		for i, l := range p.layouts {
			clients[i] = l.From
		}
		if err := file.Add(p.name, ShapeOf(p.layouts).goType(), sb, p.structName(), clients); err != nil {
			return err
		}
	}
	for _, path := range file.Imports() {
		w.imports[path] = true
	}
	w.body.WriteString(file.Declarations())
	return nil
}

// goType returns a type that has the fields of the one that is written for the shape.
func (s *Shape) goType() reflect.Type {
	fields := make([]reflect.StructField, len(s.Fields))
	for i, f := range s.Fields {
		fields[i] = reflect.StructField{Name: f.Name, Type: f.Type.goType(), Tag: f.Tag()}
	}
	return reflect.StructOf(fields)
}

func (t Type) goType() reflect.Type {
	var element reflect.Type
	switch {
	case t.IsList:
		element = t.Shape.Fields[0].Type.goType()
	case t.Shape != nil:
		element = t.Shape.goType()
	default:
		element = t.Basic()
	}
	if t.Pointer && t.Kind == Text {
		element = reflect.PointerTo(element)
	}
	if t.Len > 0 {
		element = reflect.ArrayOf(t.Len, element)
	} else if t.Kind == Rows {
		element = reflect.SliceOf(element)
	}
	if t.Pointer && t.Kind != Text {
		return reflect.PointerTo(element)
	}
	return element
}

// Basic returns the Go type of one element that is not a struct of the definitions.
func (t Type) Basic() reflect.Type {
	return reflect.TypeOf(basicValues[Type{Kind: t.Kind, Bits: t.Bits}])
}

var basicValues = map[Type]any{
	{Kind: Uint, Bits: 8}: uint8(0), {Kind: Uint, Bits: 16}: uint16(0), {Kind: Uint, Bits: 32}: uint32(0), {Kind: Uint, Bits: 64}: uint64(0),
	{Kind: Int, Bits: 8}: int8(0), {Kind: Int, Bits: 16}: int16(0), {Kind: Int, Bits: 32}: int32(0), {Kind: Int, Bits: 64}: int64(0),
	{Kind: Float, Bits: 32}: float32(0), {Kind: Float, Bits: 64}: float64(0), {Kind: Bool}: false,
	{Kind: Text}: "", {Kind: Bytes}: []byte(nil), {Kind: Color}: types.Color{}, {Kind: Equipment}: types.Equipment{},
}
