package wire_test

import (
	"fmt"
	"log"
	"testing"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
	"git.sharkk.net/eq2go/packetstruct/eq2/wire"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func load() (*builder.StructBuilder, *eq2.OpcodeTable) {
	sb := builder.NewStructBuilder()
	if err := sb.ProcessXMLFile("testdata/world.xml"); err != nil {
		log.Fatal(err)
	}
	table, err := eq2.LoadOpcodeTable("testdata/opcodes.conf")
	if err != nil {
		log.Fatal(err)
	}
	return sb, table
}

func Example() {
	sb, table := load()
	config := wire.Config{Builder: sb, Opcodes: table}
	sender, err := config.NewSender(546)
	if err != nil {
		log.Fatal(err)
	}
	receiver, _ := config.NewReceiver(546)

	sheet, _ := sb.GetStruct("WS_CharacterSheet", 546)
	for _, level := range []int{10, 11, 11} {
		_ = sheet.SetDataByName("level", level)
		opcode, payload, err := sender.AppendPacket(nil, sheet)
		if err != nil {
			log.Fatal(err)
		}
		got, err := receiver.Receive(types.ToClient, opcode, payload)
		if err != nil {
			log.Fatal(err)
		}
		values, _ := receiver.Load(got.Parts[0])
		seen, _ := values.GetUint8ByName("level")
		fmt.Printf("% x: level %d\n", payload, seen)
	}
	// Output:
	// 03 00 00 00 81 0a 03: level 10
	// 03 00 00 00 81 01 03: level 11
	// 01 00 00 00 0a: level 11
}

func Example_boundStruct() {
	sb, table := load()
	sender, err := wire.Config{Builder: sb, Opcodes: table}.NewSender(546)
	if err != nil {
		log.Fatal(err)
	}
	type Sheet struct {
		Level uint8 `packet:"level"`
	}
	codec, err := bind.New[Sheet](sb, "WS_CharacterSheet", 546)
	if err != nil {
		log.Fatal(err)
	}
	var buf []byte
	var values Sheet
	var sheet eq2.Packet = codec.Packet(&values) // once, beside the values
	send := func() {
		values.Level++
		_, buf, err = sender.AppendPacket(buf[:0], sheet)
	}
	fmt.Println(testing.AllocsPerRun(10, send), "allocations;", err)
	// Output: 0 allocations; <nil>
}
