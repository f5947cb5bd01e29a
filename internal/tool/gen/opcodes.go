package gen

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/eq2"
)

// constant is a Go constant. Its source and its comment are those of the XML.
type constant struct{ name, source, value, comment string }

// opcodes writes the constants. They are untyped, so they compare with any integer.
func (w *writer) opcodes(packets []*packetType, options Options) error {
	w.constants("// The opcodes.", framingConstants(packets, "Op", func(f describe.Framing) (string, bool) {
		return hex(uint64(f.Opcode), f.OpcodeWidth), f.HasOpcode()
	}))
	w.constants("// The subcommands, which tell apart the packets of one opcode.", framingConstants(packets, "Sub", func(f describe.Framing) (string, bool) {
		return hex(f.Subcommand, 1), f.HasSubcommand
	}))
	var names, numbers []constant
	for _, name := range opcodeNames(packets) {
		short := name
		if len(name) > 3 && strings.EqualFold(name[:3], "OP_") {
			short = name[3:]
		}
		names = append(names, constant{name: identifier("op_name_" + short), source: name, value: strconv.Quote(name)})
		if options.Opcodes == nil {
			continue
		}
		// Definitions name opcodes that some clients lack. Those get no number.
		if n, err := options.Opcodes.Opcode(name, options.Clients[0]); err == nil {
			numbers = append(numbers, constant{name: identifier("op_" + short), source: name, value: hex(uint64(n), 2)})
		}
	}
	w.constants("// The names of the opcodes, as an opcode table has them.", names)
	if options.Opcodes != nil {
		if len(numbers) == 0 {
			return fmt.Errorf("%w: the table has no number for any of these structs at client %v", eq2.ErrNoOpcode, options.Clients[0])
		}
		w.constants(fmt.Sprintf("// The opcodes of client %v.", options.Clients[0]), numbers)
	}
	return nil
}

// framingConstants returns a constant for the value that get finds in each packet's newest
// version. If an older version has another value, that gets a constant too, whose suffix is
// the version that replaced it.
func framingConstants(packets []*packetType, prefix string, get func(describe.Framing) (string, bool)) (list []constant) {
	for _, p := range packets {
		suffix, last := "", ""
		for _, v := range slices.Backward(p.layouts) {
			value, ok := get(v.Framing)
			if !ok {
				continue
			}
			if value != last {
				list = append(list, constant{name: prefix + p.name + suffix, source: p.structName(), value: value})
			}
			suffix, last = identifier("below_"+v.From.String()), value
		}
	}
	return list
}

// opcodeNames lists the opcode names of the structs that have no number of their own.
// A table ignores letter case, so names that differ only in case are listed once.
func opcodeNames(packets []*packetType) []string {
	byFolded := map[string]string{}
	for _, p := range packets {
		for _, v := range p.layouts {
			for _, name := range []string{v.OpcodeName, v.OpcodeType} {
				if folded := strings.ToLower(name); name != "" && !v.Framing.HasOpcode() && byFolded[folded] == "" {
					byFolded[folded] = name
				}
			}
		}
	}
	return slices.Sorted(maps.Values(byFolded))
}

func (w *writer) constants(doc string, list []constant) {
	if len(list) == 0 {
		return
	}
	wishes := make([]wish, len(list))
	for i := range list {
		wishes[i] = wish{&list[i].name, list[i].source}
	}
	w.names.grant(wishes)
	w.printf("%s\nconst (\n", doc)
	for _, c := range list {
		if c.comment != "" {
			w.printf("%s\n", docComment(c.name+" is "+c.source+".", c.comment))
		}
		w.printf("%s = %s\n", c.name, c.value)
	}
	w.printf(")\n\n")
}
