package doctest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func testStructs() *builder.StructBuilder {
	sb := builder.NewStructBuilder()
	return must(sb, sb.ProcessFS(metadata.FS, metadata.TestStructs))
}

func Example_loading() {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.FS(metadata.FS, metadata.TestStructs)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sb.GetVersion("LS_LoginReply", 1100))
	// Output: 1096 <nil>
}

func Example_reload() {
	sb := testStructs()
	edited := strings.NewReader(`<Struct Name="Ping" ClientVersion="one"/>`)
	if err := sb.Reload(builder.Reader("edited.xml", edited)); err != nil {
		fmt.Println(err)
	}
	fmt.Println(sb.GetVersion("ItemList", 1))
	// Output:
	// edited.xml:1: error: struct "Ping": ClientVersion="one" is not a number of up to 32 bits, or dotted parts such as 7.0.15.1 [bad-number]
	// 1 <nil>
}

func Example_names() {
	sb := testStructs()
	ps, err := sb.GetStruct("LS_LoginReply", 1193)
	if err != nil {
		log.Fatal(err)
	}
	_ = ps.SetDataByName("server_name", "Test")
	_ = ps.SetArrayDataByName("item_id", 1001, 0)
	_ = ps.SetDataByName("items[1].item_id", 1002)
	data, err := ps.Serialize() // Also returns the first error of a setter.
	if err != nil {
		log.Fatal(err)
	}

	if err := ps.LoadPacketData(data); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n", data)
	fmt.Println(ps.GetUint32ByName("items[].item_id", 1))
	// Output:
	// 000000000400546573740002e9030000ea030000
	// 1002 <nil>
}

func Example_outcomes() {
	ps := must(testStructs().GetStruct("LS_LoginReply", 1096))
	fmt.Println(ps.SetDataByName("player_level", 50))
	fmt.Println(ps.SetDataByName("item_count", 2), ps.Skipped())
	fmt.Println(ps.SetDataByName("player_lvl", 50))
	// Output:
	// <nil>
	// <nil> [item_count]
	// LS_LoginReply v1096: player_lvl: unknown field; did you mean "player_level"?
}

func Example_handles() {
	ps := must(testStructs().GetStruct("LS_LoginReply", 1193))
	var buf []byte
	itemID, err := ps.Handle("items[].item_id")
	if err != nil {
		log.Fatal(err)
	}
	for _, ids := range [][]uint64{{7, 8}, {9}} {
		ps.Reset()
		for row, id := range ids {
			_ = ps.SetUint(itemID, id, row)
		}
		buf, err = ps.AppendTo(buf[:0])
		fmt.Printf("%x %v\n", buf, err)
	}
	// Output:
	// 00000000000000020700000008000000 <nil>
	// 000000000000000109000000 <nil>
}

func Example_structs() {
	sb := testStructs()
	type Item struct {
		ID uint32 `packet:"item_id"`
	}
	type LoginReply struct {
		Server string `packet:"server_name"`
		Items  []Item `packet:"items"`
	}
	replies := bind.NewCodecs[LoginReply](sb, "LS_LoginReply")

	for _, client := range []types.Version{1096, 1193} {
		codec, err := replies.For(client)
		if err != nil {
			log.Fatal(err)
		}
		data, err := codec.Append(nil, &LoginReply{Server: "Test", Items: []Item{{7}}})
		if err != nil {
			log.Fatal(err)
		}
		var got LoginReply
		_, err = codec.Decode(data, &got)
		fmt.Printf("%x %v %v\n", data, got, err)
	}
	// Output:
	// 0000000004005465737400 {Test []} <nil>
	// 00000000040054657374000107000000 {Test [{7}]} <nil>
}

func Example_errors() {
	ps := must(testStructs().GetStruct("LS_LoginReply", 1096))
	err := ps.LoadPacketData([]byte{0x39, 0x30, 0, 0, 10, 0, 'T', 'e'})
	fmt.Println(err)
	var where *packet.DecodeError
	if errors.As(err, &where) && errors.Is(err, io.ErrUnexpectedEOF) {
		fmt.Println(where.Field, where.Offset)
	}
	// Output:
	// LS_LoginReply v1096: server_name at byte 4: truncated: need 10 bytes, have 2
	// server_name 4
}

func Example_json() {
	ps := must(testStructs().GetStruct("LS_LoginReply", 1193))
	if err := json.Unmarshal([]byte(`{"items":[{"item_id":7}]}`), ps); err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(ps)
	fmt.Println(string(text), err)
	// Output: {"session_id":0,"server_name":"","player_level":0,"item_count":1,"items":[{"item_id":7}]} <nil>
}

func Example_definitionInCode() {
	health := packet.NewDataStruct()
	health.SetName("health")
	health.SetDataType(types.DataStructInt32)
	health.SetDefaultValue(100)
	health.SetOversized(32767)

	ps := packet.NewPacketStruct()
	if err := ps.AddDataStruct(health); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ps.Serialize())
	// Output: [100 0] <nil>
}

func Example_porting() {
	data, err := itemList(testStructs(), 546, []string{"Axe", "Bow"})
	fmt.Printf("%x %v\n", data, err)
	// Output: 02000000000300417865ffff000000000300426f77ffff <nil>
}

func itemList(sb *builder.StructBuilder, client types.Version, names []string) ([]byte, error) {
	ps, err := sb.GetStruct("ItemList", client)
	if err != nil {
		return nil, err
	}
	_ = ps.SetArrayLengthByName("item_count", len(names))
	for row, name := range names {
		_ = ps.SetArrayDataByName("item_name", name, row)
		_ = ps.SetArrayDataByName("quantity", -1, row)
	}
	return ps.Serialize()
}

func Example_limits() {
	sb := builder.NewStructBuilder(builder.WithLimits(types.Limits{Rows: 1}))
	ps := must(must(sb, sb.ProcessFS(metadata.FS, metadata.TestStructs)).GetStruct("ItemList", 1))
	fmt.Println(errors.Is(ps.SetArrayLengthByName("items", 2), packet.ErrLimit))
	// Output: true
}
