//nolint:errcheck // A setter's error stays on the packet, and comes back from Serialize.
package packet_test

import (
	"errors"
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func newPacket(name string, client types.Version) *packet.PacketStruct {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessFS(metadata.FS, metadata.TestStructs); err != nil {
		log.Fatal(err)
	}
	ps, err := sb.GetStruct(name, client)
	if err != nil {
		log.Fatal(err)
	}
	return ps
}

func Example() {
	ps := newPacket("ItemList", 1)
	ps.SetArrayDataByName("item_id", 1001, 0)
	ps.SetDataByName("items[0].item_name", "Axe")

	// One check covers all the setters.
	data, err := ps.Serialize()
	fmt.Printf("%x %v\n", data, err)
	// Output: 01e903000003004178650000 <nil>
}

func ExamplePacketStruct_Skipped() {
	ps := newPacket("LS_LoginReply", 1096)
	fmt.Println(ps.SetArrayDataByName("item_id", 1001, 0), ps.Skipped())
	fmt.Println(ps.SetDataByName("sesion_id", 1))
	// Output:
	// <nil> [item_id]
	// LS_LoginReply v1096: sesion_id: unknown field; did you mean "session_id"?
}

func ExamplePacketStruct_LoadPacketData() {
	ps := newPacket("LS_LoginReply", 1096)
	err := ps.LoadPacketData([]byte{0x39, 0x30, 0, 0, 10, 0, 'T', 'e'})

	var fault *packet.DecodeError
	if errors.As(err, &fault) {
		fmt.Println(fault.Field, "at byte", fault.Offset)
	}
	fmt.Println(ps.GetUint32ByName("session_id"))
	// Output:
	// server_name at byte 4
	// 12345 <nil>
}

func ExamplePacketStruct_Handle() {
	ps := newPacket("ItemList", 1)
	quantity, err := ps.Handle("items[].quantity")
	if err != nil {
		log.Fatal(err)
	}

	var out []byte
	for n := range uint64(2) {
		ps.Reset()
		ps.SetUint(quantity, n+1, 0)
		out, err = ps.AppendTo(out[:0])
		fmt.Printf("%x %v\n", out, err)
	}
	// Output:
	// 010000000000000100 <nil>
	// 010000000000000200 <nil>
}

func ExamplePacketStruct_UnmarshalJSON() {
	ps := newPacket("ItemList", 1)
	if err := ps.UnmarshalJSON([]byte(`{"items":[{"item_name":"Axe"}]}`)); err != nil {
		log.Fatal(err)
	}
	text, err := ps.MarshalJSON()
	fmt.Println(string(text), err)
	// Output: {"item_count":1,"items":[{"item_id":0,"item_name":"Axe","quantity":0}]} <nil>
}
