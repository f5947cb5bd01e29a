// Package workload describes the packets that are timed: which fields are set, to
// what, by which call, and which are read back.
package workload

import (
	"fmt"
	"strconv"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/compile/layout"
	"git.sharkk.net/eq2go/packetstruct/internal/private"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The names of the workloads.
const (
	Chat      = "chat"
	Login     = "login-request"
	Position  = "spawn-position"
	Item      = "item"
	Merchant  = "merchant-100-rows"
	Sheet     = "character-sheet"
	Container = "uo-0x3C-100-rows"
)

// InnerOpcode is the opcode in every command envelope.
const InnerOpcode = 300

// Workload is one packet with its values.
type Workload struct {
	Name    string
	Builder *builder.StructBuilder
	Struct  string
	Client  types.Version
	Layout  *layout.Layout
	// Real is set when the definition is the emulator's.
	Real bool

	Sets []Set
	Gets []Get
	// Wire is the encoded packet. Payload is Wire in its envelope, if Enveloped.
	Wire, Payload []byte
	Enveloped     bool
}

// Place is the first element of a field, in the given rows.
type Place struct {
	Field *layout.Field
	Rows  []int
}

// Path returns the path of the place.
func (p Place) Path() string { return p.Field.Path(p.Rows) }

// flatName returns the emulator's name for the place.
func (p Place) flatName() string {
	switch len(p.Rows) {
	case 0:
		return p.Field.Name
	case 1:
		return p.Field.Name + "_" + strconv.Itoa(p.Rows[0])
	}
	return fmt.Sprintf("%s%d_%d", p.Field.Name, p.Rows[0], p.Rows[1])
}

// Step is a member on the way to a place, and which of its rows or repetitions is taken.
type Step struct {
	Member *layout.Member
	Index  int
}

// Steps lists the arrays and substructs around the place, outermost first.
func (p Place) Steps() (steps []Step) {
	for g := p.Field.Member.Group; g.Member != nil; g = g.Parent {
		step := Step{g.Member, g.Rep}
		if len(g.Member.Reps) == 0 {
			step.Index = p.Rows[g.Body.Depth-1]
		}
		steps = append([]Step{step}, steps...)
	}
	return steps
}

// Op is a by-name setter.
type Op uint8

// The setters.
const (
	SetData Op = iota
	SetArray
	SetSubArray
	SetSubstruct
	SetType2
	SetArrayType2
	SetLength
	SetSubLength
)

// Call holds the arguments of a by-name setter. It is small, because the timed loop
// runs through thousands.
type Call struct {
	Op              Op
	Count           int32
	Row, Inner      int32 // Row is also the repetition of a substruct
	Name, Substruct string
	Value           any // a uint64, int64, float32 or string
}

// Set is a call and the place that it changes.
type Set struct {
	Call
	Place
}

// Get is a by-name getter and what it must yield.
type Get struct {
	Name string
	Type types.DataType
	Want any
	Place
}

// Run makes the calls. Their first error stays on p.
func Run(p *packet.PacketStruct, calls []Call) {
	for i := range calls {
		switch c := &calls[i]; c.Op {
		case SetData:
			_ = p.SetDataByName(c.Name, c.Value)
		case SetArray:
			_ = p.SetArrayDataByName(c.Name, c.Value, int(c.Row))
		case SetSubArray:
			_ = p.SetSubArrayDataByName(c.Name, c.Value, int(c.Row), int(c.Inner))
		case SetSubstruct:
			_ = p.SetSubstructDataByName(c.Substruct, c.Name, c.Value, int(c.Row))
		case SetType2:
			_ = p.SetType2DataByName(c.Name, c.Value)
		case SetArrayType2:
			_ = p.SetArrayType2DataByName(c.Name, c.Value, int(c.Row))
		case SetLength:
			_ = p.SetArrayLengthByName(c.Name, int(c.Count))
		case SetSubLength:
			_ = p.SetSubArrayLengthByName(c.Name, int(c.Count), int(c.Row))
		}
	}
}

// Calls returns the calls of w.Sets.
func (w *Workload) Calls() []Call {
	calls := make([]Call, len(w.Sets))
	for i, s := range w.Sets {
		calls[i] = s.Call
	}
	return calls
}

// Instance returns a fresh instance of the workload's struct.
func (w *Workload) Instance() (*packet.PacketStruct, error) {
	return w.Builder.GetStruct(w.Struct, w.Client)
}

// Key tells the workload from all others, also from its counterpart in the other set.
func (w *Workload) Key() string {
	if w.Real {
		return "real-" + w.Name
	}
	return "own-" + w.Name
}

func (w *Workload) compile() error {
	p, err := w.Instance()
	if err == nil {
		w.Layout = private.Of(p).Layout()
	}
	return err
}
