package export_test

import (
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/export"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func ExampleXML() {
	health := packet.NewDataStruct()
	health.SetName("health")
	health.SetDataType(types.DataStructInt32)
	health.SetDefaultValue(100)
	health.SetOversized(32767)

	ps := packet.NewPacketStruct()
	ps.SetName("Vitals")
	if err := ps.AddDataStruct(health); err != nil {
		log.Fatal(err)
	}

	text, err := export.XML(ps)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <EQ2Emulator>
	//   <Struct Name="Vitals" ClientVersion="0">
	//     <Data ElementName="health" Type="int32" Size="32767" OversizedByte="0xFF" Default="100"/>
	//   </Struct>
	// </EQ2Emulator>
}
