package doctest_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/internal/testkit/reference"
	"git.sharkk.net/eq2go/packetstruct/packet"
)

func Example_release() {
	sb := testStructs()
	ps, err := sb.GetStruct("LS_LoginReply", 1096)
	if err != nil {
		log.Fatal(err)
	}
	_ = ps.SetDataByName("server_name", "Test")
	data, err := ps.Serialize()
	ps.Release()
	fmt.Printf("%x %v\n", data, err)
	fmt.Println(ps.SetDataByName("server_name", "Late"))
	// Output:
	// 0000000004005465737400 <nil>
	// the packet has been released
}

func Example_typedFields() {
	ps := must(testStructs().GetStruct("LS_LoginReply", 1193))
	session, err := packet.FieldOf[uint32](ps, "session_id")
	if err != nil {
		log.Fatal(err)
	}
	itemID, err := packet.FieldOf[uint32](ps, "items[].item_id")
	if err != nil {
		log.Fatal(err)
	}
	_ = session.Set(ps, 5)
	_ = itemID.SetAt(ps, session.Get(ps)+2, 0)
	data, err := ps.Serialize()
	fmt.Printf("%x %v %v\n", data, itemID.GetAt(ps, 0), err)
	// Output: 050000000000000107000000 7 <nil>
}

// quest returns a packet of the definition that the manual shows.
func quest() *packet.PacketStruct {
	page := must(os.ReadFile(filepath.Join(reference.Root(), "docs", "api.md")))
	xml := regexp.MustCompile("(?s)<Enum Name=\"Reward\">.*?</Struct>").Find(page)
	sb := builder.NewStructBuilder()
	return must(must(sb, sb.ProcessXML("quest.xml", bytes.NewReader(xml))).GetStruct("Quest", 1))
}

func Example_language() {
	ps := quest()
	_ = ps.SetDataByName("steps", []int{4, 5})
	_ = ps.SetDataByName("steps[2]", 6)
	_ = ps.SetDataByName("kind", "title") // The field that chooses comes first.
	_ = ps.SetDataByName("reward", "Sir")
	fmt.Println(ps.IsPresent("hint"))
	_ = ps.SetDataByName("hint", "")
	fmt.Println(ps.IsPresent("hint"))
	fmt.Println(ps.GetArrayLengthByName("steps"))
	fmt.Println(ps.GetUint8ByName("kind"))
	data, err := ps.Serialize()
	fmt.Printf("%x %v\n", data, err)
	// Output:
	// false <nil>
	// true <nil>
	// 3 <nil>
	// 2 <nil>
	// 0304050601000203536972 <nil>
}
