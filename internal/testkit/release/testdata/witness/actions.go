package main

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"git.sharkk.net/eq2go/packetstruct/bind"
	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// The actions. Packets, as input and as result, are in hex.
const (
	loadSet     = "load"
	blank       = "blank"              // encodes an instance in which nothing was set
	rewrite     = "rewrite"            // decodes a packet and encodes it again
	toJSON      = "to JSON"            // decodes a packet
	fromJSON    = "from JSON"          // encodes field values
	newValue    = "new Go value"       // encodes the initial value of a generated type
	throughType = "through a Go value" // decodes a packet into a generated type, and encodes that
)

// perform returns the result of a fact's action.
func perform(f fact) (string, error) {
	sb, err := load(f.Set)
	if err != nil || f.Action == loadSet {
		return "", err
	}
	client, err := types.ParseVersion(f.Client)
	if err != nil {
		return "", err
	}
	if f.Action == newValue || f.Action == throughType {
		performTyped := goTypes[goType{family(f.Set), f.Struct}]
		if performTyped == nil {
			return "", errors.New("no generated type")
		}
		return performTyped(sb, client, f)
	}

	p, err := sb.GetStruct(f.Struct, client)
	if err != nil {
		return "", err
	}
	switch f.Action {
	case rewrite, toJSON:
		err = p.LoadPacketData(unhex(f.Input))
	case fromJSON:
		err = p.UnmarshalJSON([]byte(f.Input))
	}
	if err != nil {
		return "", err
	}
	if f.Action == toJSON {
		text, err := p.MarshalJSON()
		return string(text), err
	}
	data, err := p.Serialize()
	return hex.EncodeToString(data), err
}

type goType struct{ family, structName string }

// goTypes holds the function that performs the actions on each generated type.
var goTypes = map[goType]func(*builder.StructBuilder, types.Version, fact) (string, error){}

// register adds a generated type. The test writes a call for each.
func register[T interface{ StructName() string }](family string, initial T) {
	goTypes[goType{family, initial.StructName()}] = func(sb *builder.StructBuilder, client types.Version, f fact) (string, error) {
		codec, err := bind.New[T](sb, f.Struct, client)
		if err != nil {
			return "", err
		}
		value := new(T)
		if f.Action == newValue {
			*value = initial
		} else if _, err := codec.Decode(unhex(f.Input), value); err != nil {
			return "", err
		}
		data, encodeErr := codec.Append(nil, value)
		members, jsonErr := json.Marshal(value)
		return fmt.Sprintf("%x %s", data, members), errors.Join(encodeErr, jsonErr)
	}
}

func unhex(text string) []byte {
	data, err := hex.DecodeString(text)
	check(err)
	return data
}
