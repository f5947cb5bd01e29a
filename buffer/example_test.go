package buffer_test

import (
	"fmt"
	"log"

	"git.sharkk.net/eq2go/packetstruct/buffer"
)

func ExampleOversized() {
	form := buffer.Oversized{Width: 2, Threshold: 255, Marker: 0xFF}
	fmt.Printf("%x %x\n", form.Append(nil, 254), form.Append(nil, 300))
	// Output: fe ff2c01
}

func ExampleText() {
	form := buffer.Text{Prefix: 2, Order: buffer.BigEndian, Encoding: buffer.Latin1}
	data, err := form.Append(nil, "café")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n", data)

	_, _, err = form.Consume(data[:4])
	fmt.Println(err)
	// Output:
	// 0004636166e9
	// truncated: need 4 bytes, have 2
}
