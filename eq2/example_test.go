package eq2_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/eq2"
)

func ExamplePack() {
	packed := eq2.Pack([]byte{0, 1, 2, 0, 0}, 546, true)
	data, err := eq2.Unpack(packed, 5, eq2.Reverses(546))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n% x\n", packed, data)
	// Output:
	// 04 00 00 00 01 83 02 01
	// 00 01 02 00 00
}

func ExampleDelta() {
	var sheet eq2.Delta // one for each client
	fmt.Printf("% x\n", sheet.AppendPack(nil, []byte{100, 50, 7}, 546))
	fmt.Printf("% x\n", sheet.AppendPack(nil, []byte{100, 50, 7}, 546))
	fmt.Printf("% x\n", sheet.AppendPack(nil, []byte{100, 50, 7, 9}, 546))
	// Output:
	// 04 00 00 00 87 07 32 64
	// 01 00 00 00 03
	// 03 00 00 00 03 81 09
}

func ExampleOpcodeTable_Split() {
	table, err := eq2.ReadOpcodeTable("opcodes.sql", strings.NewReader(`
		INSERT INTO opcodes VALUES (1,540,546,'OP_ClientCmdMsg',58,1),(2,540,546,'OP_WaveCmd',515,1);`))
	if err != nil {
		log.Fatal(err)
	}
	m, err := table.Split(58, []byte{4, 0, 0, 0, 0xff, 3, 2, 0xaa}, 546)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %v %x\n", m.Names, m.InnerNames, m.Body)
	// Output: [OP_ClientCmdMsg] [OP_WaveCmd] aa
}

func ExampleOpcodeTable_GetStruct() {
	sb, table := world()

	p, err := table.GetStruct(sb, "WS_Wave", 546)
	if errors.Is(err, builder.ErrNoDefinition) || errors.Is(err, eq2.ErrNoOpcode) {
		return // This client lacks the feature.
	} else if err != nil {
		log.Fatal(err)
	}
	_ = p.SetDataByName("spawn_id", 9)
	opcode, payload, err := table.Serialize(p)
	if err != nil {
		log.Fatal(err)
	}

	m, err := table.Split(opcode, payload, 546)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v % x\n", m.Structs(sb), m.Body)
	// Output: [WS_Wave] 09 00 00 00
}
