package types

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Version is a client version: a plain number such as 1096, or up to four dotted
// parts such as 7.0.15.1. A plain number converts directly; [Dotted] and
// [ParseVersion] make the other kind.
//
// Versions compare with < and ==. Every dotted version is above every plain one.
type Version uint64

// Latest is above every other version, so it selects the newest definition.
const Latest Version = math.MaxUint64

const (
	dottedBit = 1 << 63
	maxMajor  = 1<<15 - 1
)

// Dotted returns the version major.minor.revision.patch. A part too large to hold
// (32,767 for major, 65,535 for the others) counts as the largest possible, so
// numbers from a client can be passed as they are.
func Dotted(major, minor, revision, patch uint32) Version {
	v := Version(min(major, maxMajor))
	for _, part := range [...]uint32{minor, revision, patch} {
		v = v<<16 | Version(min(part, math.MaxUint16))
	}
	return v | dottedBit
}

// ParseVersion reads a decimal or 0x number of up to 32 bits, two to four dotted
// parts, or "latest". A letter after the third part stands for the fourth:
// 5.0.2a is 5.0.2.0 and 5.0.2b is 5.0.2.1.
func ParseVersion(s string) (Version, error) {
	v, ok := parseVersion(strings.ToLower(strings.TrimSpace(s)))
	if !ok {
		return 0, fmt.Errorf("%q is not a version: want a number such as 1096, or dotted parts such as 7.0.15.1", s)
	}
	return v, nil
}

func parseVersion(s string) (Version, bool) {
	if s == "latest" {
		return Latest, true
	}
	if !strings.Contains(s, ".") {
		base := 10
		if digits, ok := strings.CutPrefix(s, "0x"); ok {
			s, base = digits, 16
		}
		n, err := strconv.ParseUint(s, base, 32)
		return Version(n), err == nil
	}
	texts := strings.Split(s, ".")
	if last := s[len(s)-1]; len(texts) == 3 && last >= 'a' && last <= 'z' {
		texts = append(strings.Split(s[:len(s)-1], "."), strconv.Itoa(int(last-'a')))
	}
	var parts [4]uint32
	if len(texts) > len(parts) {
		return 0, false
	}
	for i, text := range texts {
		n, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return 0, false
		}
		parts[i] = uint32(n)
	}
	return Dotted(parts[0], parts[1], parts[2], parts[3]), parts[0] <= maxMajor
}

// IsDotted reports whether v has dotted parts. [Latest] counts as dotted.
func (v Version) IsDotted() bool { return v&dottedBit != 0 }

// String gives the form that [ParseVersion] reads.
func (v Version) String() string {
	switch {
	case v == Latest:
		return "latest"
	case v.IsDotted():
		return fmt.Sprintf("%d.%d.%d.%d", uint16(v>>48)&maxMajor, uint16(v>>32), uint16(v>>16), uint16(v))
	}
	return strconv.FormatUint(uint64(v), 10)
}

// MarshalJSON writes a plain version as a number and any other as a string.
func (v Version) MarshalJSON() ([]byte, error) {
	if v.IsDotted() {
		return strconv.AppendQuote(nil, v.String()), nil
	}
	return []byte(v.String()), nil
}

// UnmarshalJSON reads a number or a string.
func (v *Version) UnmarshalJSON(data []byte) error {
	if v == nil {
		return errors.New("cannot read a version into a nil pointer")
	}
	if string(data) == "null" {
		return nil
	}
	parsed, err := ParseVersion(strings.Trim(string(data), `"`))
	if err != nil {
		return err
	}
	*v = parsed
	return nil
}
