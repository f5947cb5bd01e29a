package bind_test

import (
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/metadata"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func testStructs() *builder.StructBuilder {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.FS(metadata.FS, metadata.TestStructs)); err != nil {
		log.Fatal(err)
	}
	return sb
}

func Example() {
	type Item struct {
		ID       uint32 `packet:"item_id"`
		Name     string `packet:"item_name"`
		Quantity int    `packet:"quantity"`
	}
	type ItemList struct {
		Items []Item `packet:"items"`
	}
	codec, err := bind.New[ItemList](testStructs(), "ItemList", 1)
	if err != nil {
		log.Fatal(err)
	}

	data, err := codec.Append(nil, &ItemList{Items: []Item{{ID: 7, Name: "Axe", Quantity: 2}}})
	fmt.Printf("% x %v\n", data, err)

	var list ItemList
	n, err := codec.Decode(data, &list)
	fmt.Println(list.Items, n, err)
	// Output:
	// 01 07 00 00 00 03 00 41 78 65 02 00 <nil>
	// [{7 Axe 2}] 12 <nil>
}

// One type serves every client. The older one is sent no items.
func ExampleCodecs() {
	type Item struct {
		ID uint32 `packet:"item_id"`
	}
	type LoginReply struct {
		SessionID uint32 `packet:"session_id"`
		Items     []Item `packet:"items"`
	}
	replies := bind.NewCodecs[LoginReply](testStructs(), "LS_LoginReply")
	if err := replies.Check(); err != nil {
		log.Fatal(err)
	}
	for _, client := range []types.Version{1096, 1200} {
		codec, err := replies.For(client)
		if err != nil {
			log.Fatal(err)
		}
		data, err := codec.Append(nil, &LoginReply{SessionID: 1, Items: []Item{{9}}})
		fmt.Printf("%x %v %v\n", data, codec.Skipped(), err)
	}
	// Output:
	// 01000000000000 [items] <nil>
	// 010000000000000109000000 [] <nil>
}

func ExampleNew_mismatches() {
	type LoginReply struct {
		SessionID uint16 `packet:"session_id"`
		Level     uint8  `packet:"player_levl"`
	}
	_, err := bind.New[LoginReply](testStructs(), "LS_LoginReply", 1096)
	fmt.Println(err)
	// Output:
	// LS_LoginReply v1096: session_id: the Go field LoginReply.SessionID: wrong type: it is of type uint16; want an integer of at least 32 bits for int32
	// LS_LoginReply v1096: player_levl: the Go field LoginReply.Level: unknown field; did you mean "player_level"?
}

func ExampleWithFlags() {
	type Stats struct {
		Health uint32  `packet:"health"`
		Crit   float32 `packet:"crit_chance"`
	}
	codec, err := bind.New[Stats](testStructs(), "PlayerStats", 1, bind.WithFlags("has_advanced_stats"))
	if err != nil {
		log.Fatal(err)
	}
	data, err := codec.Append(nil, &Stats{Health: 100, Crit: 0.5})
	fmt.Printf("% x %v\n", data, err)
	// Output: 64 00 00 00 00 00 00 3f <nil>
}
