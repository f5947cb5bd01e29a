package frame_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/frame"
	"git.sharkk.net/eq2go/packetstruct/types"
)

func shipped(name string) *builder.StructBuilder {
	sb := builder.NewStructBuilder()
	if err := sb.Load(builder.Protocol(name)); err != nil {
		log.Fatal(err)
	}
	return sb
}

func ExampleReader() {
	sb := shipped("uo")
	conn := bytes.NewReader([]byte{127, 0, 0, 1, 0xBD, 0, 0, 0x73, 9, 0x01, 255, 255, 255, 255})

	registry := frame.NewRegistry(sb) // one for the server
	r := frame.NewReader(conn, registry, types.ToServer, types.Dotted(7, 0, 15, 1))
	for {
		f, err := r.Next()
		if errors.Is(err, frame.ErrViolation) {
			fmt.Println(err)
			continue
		} else if err != nil {
			break // io.EOF, frame.ErrDisconnect or a fault of the connection
		}
		switch f.Name {
		case "PingMessage":
			sequence, _ := f.Packet.GetUint8ByName("sequence")
			fmt.Println("ping", sequence)
		case "":
			fmt.Printf("raw % x\n", f.Bytes)
		}
	}
	// Output:
	// protocol violation at byte 4 of the stream: bad frame length: opcode 0xBD states 0 bytes, and its header alone has 3
	// ping 9
	// raw 01 ff ff ff ff
}

func ExampleReader_NextUnparsed() {
	type ping struct {
		Sequence uint8 `packet:"sequence"`
	}
	sb := shipped("uo")
	codec, err := bind.New[ping](sb, "PingMessage", types.Latest)
	if err != nil {
		log.Fatal(err)
	}
	r := frame.NewReader(bytes.NewReader([]byte{0x73, 9}), frame.NewRegistry(sb), types.ToClient, types.Latest)

	var p ping
	f, err := r.NextUnparsed()
	if err == nil && f.Name == "PingMessage" {
		_, err = codec.Decode(f.Bytes, &p)
		err = r.Reject(err) // A failure counts as a violation.
	}
	fmt.Println(p, err)
	// Output: {9} <nil>
}

func ExampleWriter() {
	sb, client := shipped("uo"), types.Dotted(7, 0, 15, 1)
	registry := frame.NewRegistry(sb)
	features, err := sb.GetStruct("SupportFeatures", client)
	if err != nil {
		log.Fatal(err)
	}
	conn := new(bytes.Buffer)

	w := frame.NewWriter(conn, registry, types.ToClient, client)
	if err := w.StartHuffman(); err != nil {
		log.Fatal(err)
	}
	if err := w.WritePacket(features); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n", conn.Bytes())
	fmt.Println(w.WriteFrame([]byte{0xB9, 0, 0}))
	// Output:
	// b3 00 34
	// bad frame length: 3 bytes were given, and client 7.0.15.1 takes 5 for opcode 0xB9
}

func ExampleRegistry_Cut() {
	registry := frame.NewRegistry(shipped("mmosg"))
	data := []byte{7, 0, 2, 'h', 'i', 1, 0, 3, 0}
	for len(data) > 0 {
		f, rest, err := registry.Cut(types.ToServer, types.Latest, data)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			fmt.Println("incomplete:", f.Name)
		}
		if err != nil {
			break
		}
		fmt.Println(f.Name, len(f.Bytes))
		data = rest
	}
	// Output:
	// ChatToServer 6
	// Ping 1
	// incomplete: Cost
}
