package command

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git.sharkk.net/eq2go/packetstruct/describe"
	"git.sharkk.net/eq2go/packetstruct/internal/jsontree"
	"git.sharkk.net/eq2go/packetstruct/internal/tool/workbench"
	"git.sharkk.net/eq2go/packetstruct/packet"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxJSON is the most input that encode reads.
const maxJSON = 256 << 20

func newEncodeCommand(t *tool) *cobra.Command {
	var flags packetFlags
	var raw bool
	cmd := &cobra.Command{
		Use:   "encode [flags] --struct NAME [FILE | -]",
		Short: "Turn the fields of a packet, as JSON, into hex",
		Long: `Encode reads one JSON object of fields, and prints the packet as hex.

Missing fields keep their defaults, and missing counts are computed. It also reads
the whole lines of 'decode --json', which name their own struct.

It warns of each value that a false condition leaves out, and of each array that has
more rows than its MaxArraySize.

With --opcodes it prints EverQuest II payloads: each has its envelope and lacks the outer
opcode, and is packed and XORed with the lines before it as its kind requires.`,
		Example: `  echo '{"has_guild":1,"guild_name":"Oak"}' | packetstruct encode --struct GuildInfo
  packetstruct encode --protocol uo --struct ServerList --client 7.0.15.1 servers.json
  packetstruct encode -d structs/ --opcodes world.sql decoded.jsonl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flags.start(cmd, args, openFile)
			if err != nil {
				return err
			}
			err = s.encode(raw)
			if err == nil {
				s.sumUpWarnings()
			}
			return s.finish(err)
		},
	}
	flags.register(cmd, t)
	flags.registerOpcodes(cmd)
	cmd.Flags().Lookup("opcodes").Usage = "write EverQuest II payloads, with the numbers of the opcode table in `FILE`"
	cmd.Flags().Lookup("from-start").Hidden = true // It is taken so that decode's flags serve here too.
	cmd.Flags().BoolVar(&raw, "raw", false, "write the bytes themselves, not hex")
	return cmd
}

func (s *session) encode(raw bool) error {
	data, err := io.ReadAll(io.LimitReader(s.in, maxJSON+1))
	if err != nil {
		return err
	} else if len(data) > maxJSON {
		return fmt.Errorf("%s is over the limit of %d MiB", s.in.name, maxJSON>>20)
	}
	text, err := jsontree.Text(data)
	if err != nil {
		return fmt.Errorf("%s: %w", s.in.name, err)
	}
	lines, err := s.decodedLines(text)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", s.in.name, err)
	case lines == nil && s.Struct == "":
		return usagef("give --struct NAME, or whole lines of 'packetstruct decode --json'")
	case lines == nil:
		lines = []decodedLine{{plainKeys: plainKeys{Fields: data}, line: 1}}
	}
	encodeLine := s.encodeLine
	if s.Opcodes != nil {
		encodeLine = (&payloads{session: s}).encodeLine
	}
	for _, line := range lines {
		data, err := encodeLine(line)
		if usage := needs(err); usage != nil {
			return usage
		}
		switch {
		case err != nil:
			s.failed = true
			s.say("%s: %w", s.in.name, err)
			s.hint(workbench.CodecAdvice(err))
		case raw:
			s.write(data)
		default:
			fmt.Fprintf(s.out, "%x\n", data)
		}
	}
	return nil
}

// decodedLine is what decode --json prints for a packet, or for one of its parts.
type decodedLine struct {
	plainKeys
	partKeys

	line int // the line of the input on which Fields starts
}

// plainKeys are those of any line.
type plainKeys struct {
	Struct   string          `json:"struct"`
	Version  *types.Version  `json:"version"`
	Client   types.Version   `json:"client"`
	Fields   json.RawMessage `json:"fields"`
	LeftOver string          `json:"left_over"`
	Error    string          `json:"error"`

	Direction   string  `json:"direction"`
	Opcode      string  `json:"opcode"`
	InnerOpcode *uint16 `json:"inner_opcode"`
}

func hasParts(keys map[string]json.RawMessage) bool {
	return keys["kind"] != nil && strings.HasPrefix(string(keys["parts"]), "[")
}

// decodedLines parses text as the output of decode --json. It returns nil if text is anything else.
func (s *session) decodedLines(text string) (lines []decodedLine, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	number, counted := 1, 0
	lineAt := func(offset int) int {
		number, counted = number+strings.Count(text[counted:offset], "\n"), offset
		return number
	}
	for {
		start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\n"))
		if start == len(text) {
			return lines, nil
		}
		var keys map[string]json.RawMessage
		err = decoder.Decode(&keys)
		if err == nil && !s.isDecodedLine(keys) {
			err = errors.New("this is not a line of 'decode --json', as those before it are")
		}
		if err != nil && lines == nil {
			return nil, nil
		}
		var line decodedLine
		object := text[start:max(start, int(decoder.InputOffset()))]
		if err == nil && hasParts(keys) {
			err = json.Unmarshal([]byte(object), &line)
		} else if err == nil {
			err = json.Unmarshal([]byte(object), &line.plainKeys)
		}
		var mismatch *json.UnmarshalTypeError
		if errors.As(err, &mismatch) && mismatch.Field != "" {
			err = fmt.Errorf("%q cannot hold this %s", mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:], mismatch.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", lineAt(start), err)
		}
		line.line = lineAt(start + strings.Index(object, string(line.Fields)))
		for i := range line.Parts {
			part := &line.Parts[i]
			// Parts follow each other, so each is looked for from the place of the one before.
			at := strings.Index(text[counted:decoder.InputOffset()], string(part.Fields))
			part.line = lineAt(counted + max(at, 0))
		}
		lines = append(lines, line)
	}
}

// isDecodedLine reports whether an object is a line of decode --json. It is not if the
// struct of --struct has a field for each of its keys, because it could then be those fields.
func (s *session) isDecodedLine(keys map[string]json.RawMessage) bool {
	if !hasParts(keys) && (keys["struct"] == nil || !strings.HasPrefix(string(keys["fields"]), "{")) {
		return false
	}
	l, err := s.Builder.Layout(s.Struct, s.Client)
	if err != nil {
		return true
	}
	for key := range keys {
		if key == "" || !slices.ContainsFunc(l.Fields, func(f *describe.Field) bool { return f.Key == key }) {
			return true
		}
	}
	return false
}

// check refuses a line whose packet had a fault.
func (line decodedLine) check() error {
	if line.Error != "" {
		return fmt.Errorf("line %d: this packet was not decoded to its end; remove its \"error\" to encode what there is", line.line)
	}
	return nil
}

// leftOver returns the bytes that no field holds.
func (line decodedLine) leftOver() ([]byte, error) {
	data, err := hex.DecodeString(line.LeftOver)
	if err != nil {
		return nil, fmt.Errorf("line %d: left_over: %w", line.line, err)
	}
	return data, nil
}

// hasNoStruct reports whether a line is a frame that no struct was tried on.
func (s *session) hasNoStruct(line decodedLine) bool {
	return line.Version == nil && line.Struct == "" && (line.LeftOver != "" || s.Struct == "")
}

func (s *session) encodeLine(line decodedLine) ([]byte, error) {
	switch err := line.check(); {
	case err != nil:
		return nil, err
	case line.Kind != "" && (line.Struct == "" || len(line.Parts) > 1):
		return nil, fmt.Errorf("line %d: this packet is made of parts; give --opcodes FILE to write its payload", line.line)
	case s.hasNoStruct(line):
		return line.leftOver()
	}
	name := cmp.Or(s.Struct, line.Struct)
	ps, err := s.fill(name, s.clientOf(name, line), line)
	if err != nil {
		return nil, err
	}
	if line.LeftOver != "" {
		s.say("%s:%d: left out: %s left over", s.in.name, line.line, workbench.Count(len(line.LeftOver)/2, "byte"))
	}
	return ps.Serialize()
}

// fill returns a packet with the fields of a line, and warns of those that will not be written.
func (s *session) fill(name string, client types.Version, line decodedLine) (*packet.PacketStruct, error) {
	ps, err := s.Instance(name, client)
	if err != nil {
		return nil, err
	}
	for _, flag := range line.Flags {
		ps.AddFlag(flag)
	}
	s.used[ps.Layout().Variant] = true
	fresh := ps.Clone()
	if err := ps.UnmarshalJSON(line.Fields); err != nil {
		// Parse it again behind blank lines, so that the error names the line of the input.
		return nil, cmp.Or(fresh.UnmarshalJSON(slices.Concat([]byte(strings.Repeat("\n", line.line-1)), line.Fields)), err)
	}
	if skipped := ps.Skipped(); len(skipped) > 0 {
		s.say("left out, because only other versions of %s have them: %s", name, strings.Join(skipped, ", "))
	}
	for _, warning := range ps.Warnings() {
		s.say("%s:%d: warning: %w", s.in.name, line.line, warning)
	}
	return ps, nil
}

// clientOf returns the client to encode a line for. That is --client if it was given, and
// otherwise the line's own. A line that names only a version gets its newest variant.
func (s *session) clientOf(name string, line decodedLine) types.Version {
	if s.Client != types.Latest {
		return s.Client
	}
	if line.Version != nil && line.Client == 0 {
		for _, v := range slices.Backward(s.Builder.Variants(name)) {
			if v.Version == *line.Version {
				return v.From
			}
		}
		return *line.Version
	}
	return cmp.Or(line.Client, types.Latest)
}
