// Package construct holds the building blocks of the definition language. Each has one
// file, with its attributes, its checks, its lowering to steps, the rule that writes and
// reads it, and its description. The table in this file lists them by type.
package construct

import (
	"cmp"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/define/attr"
	"git.sharkk.net/eq2go/packetstruct/internal/define/schema"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// Construct is one row of the table.
type Construct struct {
	// Spellings lists the names of the type, beside the one that it prints as.
	Spellings []string
	// Storage says where an instance keeps the value.
	Storage layout.Storage
	// Named is set if an element of the type holds a value. See [NeedsName].
	Named bool

	read  func(attr.Reader, *schema.Field)
	check func(*schema.Field) error // may be nil
	// checkSpan returns the error that writing would give for text or bytes.
	checkSpan func(*schema.Field, string) error
	lower     func(*Site) step.Step
	describe  func(*schema.Field, *details) // may be nil
}

// table is filled in init, because some of its functions refer to it.
var table []Construct

func init() {
	table = []Construct{
		types.DataStructInt8:      numeric("u8"),
		types.DataStructInt16:     numeric("u16"),
		types.DataStructInt32:     numeric("u32"),
		types.DataStructInt64:     numeric("u64"),
		types.DataStructSInt8:     numeric("i8"),
		types.DataStructSInt16:    numeric("i16"),
		types.DataStructSInt32:    numeric("i32"),
		types.DataStructSInt64:    numeric("i64"),
		types.DataStructChar:      numeric(),
		types.DataStructBool:      numeric(),
		types.DataStructFloat:     numeric("f32"),
		types.DataStructDouble:    numeric("f64"),
		types.DataStructColor:     compound("EQ2_Color"),
		types.DataStructEquipment: compound("EQ2_EquipmentItem"),
		types.DataStructString8:   countedString("EQ2_8Bit_String"),
		types.DataStructString16:  countedString("EQ2_16Bit_String"),
		types.DataStructString32:  countedString("EQ2_32Bit_String"),
		types.DataStructText:      text(),
		types.DataStructBytes:     rawBytes(),
		types.DataStructItem:      item(),
		types.DataStructArray:     array(),
		types.DataStructSubstruct: {Named: true, read: readSize}, // The compiler flattens it.
		types.DataStructPad:       pad(),
		types.DataStructAlign:     align(),
		types.DataStructGroup:     group(),
		types.DataStructZlib:      zlib(),

		types.DataStructVarint:     numeric(),
		types.DataStructVarlong:    numeric(),
		types.DataStructUVarint:    numeric(),
		types.DataStructUVarlong:   numeric(),
		types.DataStructZigzag:     numeric(),
		types.DataStructZigzagLong: numeric(),
		types.DataStructInt24:      numeric(),
		types.DataStructSInt24:     numeric(),
	}
}

// Of returns the construct of a type that has passed [Check].
func Of(t types.DataType) *Construct { return &table[t] }

// Types yields every type that a Type attribute can name.
func Types(yield func(types.DataType) bool) {
	for t := range table {
		if table[t].lower != nil && !yield(types.DataType(t)) {
			return
		}
	}
}

// NeedsName reports whether an element is a field that callers reach by its name.
func NeedsName(f *schema.Field) bool { return Of(f.Type).Named && !f.IsHidden() }

// Read reads the attributes that belong to a field's type.
func Read(r attr.Reader, f *schema.Field) {
	if f.Struct != nil && f.Type == types.DataStructGroup {
		IgnoreSize(r)
	} else {
		Of(f.Type).read(r, f)
	}
	f.Tolerant = attr.OneOf(r, tolerant, attr.Truths, false)
	readPresence(r, f)
	if f.Struct == nil && f.Type != types.DataStructSubstruct {
		readBitOrder(r, f)
		readOversized(r, f)
		readDefaultByte(r, f)
	} else if !HasOrder(f) {
		return // Of another struct, only a Presence takes the order from here.
	}
	f.Order = attr.OneOf(r, ByteOrder, attr.ByteOrders, f.Order)
	if f.Presence != nil {
		f.Presence.Order = f.Order
	}
	if r.Has(ByteOrder) && !HasOrder(f) && !f.IsTransparent() && f.Type != types.DataStructArray {
		r.Ignore(ByteOrder, "it needs a number or a Prefix of several whole bytes; Bits have a BitOrder")
	}
}

// Check says why a field's layout cannot be known, if it cannot. It does not check the
// fields inside f.
func Check(f *schema.Field) error {
	if int(f.Type) >= len(table) || Of(f.Type).read == nil {
		return errors.New("it has no type")
	}
	if err := cmp.Or(checkPresence(f), checkCodec(f)); err != nil {
		return err
	}
	switch c := Of(f.Type); {
	case f.Name == "" && NeedsName(f):
		return errors.New("it has no name")
	case f.Size < 1:
		return fmt.Errorf("its Size is %d, and must be at least 1", f.Size)
	case f.Size > schema.MaxSize:
		return fmt.Errorf("its Size is %d, %w of %d", f.Size, buffer.ErrLimit, schema.MaxSize)
	case f.Size > 1 && (!c.Named || f.Type == types.DataStructBytes):
		return fmt.Errorf("%v takes no Size; a number of bytes is a Length", f.Type)
	case (f.Text.Length > 0 || f.LengthFrom != "") && f.Text.Prefix > 0:
		return errors.New("it has both a Length and a Prefix")
	case f.LengthFrom != "" && f.Tolerant && f.Type == types.DataStructText:
		return errors.New("text with a Length from a field cannot be Tolerant; use a Prefix, or a Tolerant group around it")
	case c.check != nil:
		return c.check(f)
	}
	return checkNumber(f) // It refuses the settings of a number on any other type.
}

// CheckSpan says why a field of text or bytes cannot hold a value, if it cannot.
func CheckSpan(f *schema.Field, value string) error { return Of(f.Type).checkSpan(f, value) }

// Site is a field or a block that is to be lowered, with all that its place adds.
type Site struct {
	Def *schema.Field
	// Type is the type that the field has here, which may be its Type2.
	Type  types.DataType
	Value step.Value

	Decoding, FloatColors bool
	// Only and Keep are those of a number that is no field.
	Only *step.Constant
	Keep bool
	// Length is what LengthFrom comes to.
	Length *step.Expr
	// InString is set if a Go string holds the value.
	InString bool

	// Content holds the steps inside a block.
	Content []step.Step
	// An array has its field, its row and any count.
	Array *layout.Field
	Row   *step.Row
	Count *step.Expr
}

// Lower returns the step of a site.
func Lower(s *Site) step.Step { return Of(s.Type).lower(s) }

// Alone returns the step of an element, apart from its conditions and its content.
func Alone(def *schema.Field) step.Step {
	return Lower(&Site{Def: def, Type: def.Type, Row: new(step.Row), Count: &step.Expr{Op: step.Load}})
}

// Describe lists all but the type and the byte order that governs the bytes of an element.
func Describe(f *schema.Field) []string {
	var d details
	if describe := Of(f.Type).describe; describe != nil {
		describe(f, &d)
	}
	if f.Codec != nil {
		d.add(true, "codec %s", f.Codec.Name)
	}
	d.add(f.Tolerant, "tolerant")
	return d
}

type details []string

func (d *details) add(wanted bool, format string, args ...any) {
	if wanted {
		*d = append(*d, fmt.Sprintf(format, args...))
	}
}
