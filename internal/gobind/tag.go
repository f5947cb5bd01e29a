package gobind

import (
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/types"
)

// tag is a parsed struct tag: packet:"key,from=562,below=60114".
type tag struct {
	key    string
	ranges []versionRange // none means every version
}

type versionRange struct {
	from, below types.Version
	bounded     bool
}

// QuoteKey returns a key as a tag spells it: in single quotes, if it would otherwise
// be taken for something else.
func QuoteKey(key string) string {
	if key == "-" || strings.Contains(key, ",") || strings.HasPrefix(key, "'") {
		return "'" + key + "'"
	}
	return key
}

// cutKey needs no escapes, because no option holds a quote.
func cutKey(text string) (key, options string, more bool) {
	if end := strings.LastIndexByte(text, '\''); end > 0 && text[0] == '\'' {
		options, more = strings.CutPrefix(text[end+1:], ",")
		if more || options == "" {
			return text[1:end], options, more
		}
	}
	return strings.Cut(text, ",")
}

func parseTag(text string) (tag, error) {
	key, options, more := cutKey(text)
	t := tag{key: key}
	if key == "" {
		return t, fmt.Errorf("the tag %q names no field", text)
	}
	if !more {
		return t, nil
	}
	for option := range strings.SplitSeq(options, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(option), "=")
		if name != "from" && name != "below" {
			return t, fmt.Errorf("the tag has the option %q; want from=VERSION or below=VERSION", option)
		}
		v, err := types.ParseVersion(value)
		if err != nil {
			return t, err
		}
		if n := len(t.ranges); name == "from" || n == 0 || t.ranges[n-1].bounded {
			t.ranges = append(t.ranges, versionRange{})
		}
		if last := &t.ranges[len(t.ranges)-1]; name == "from" {
			last.from = v
		} else {
			last.below, last.bounded = v, true
		}
	}
	return t, nil
}

func (t tag) covers(v types.Version) bool {
	return len(t.ranges) == 0 || slices.ContainsFunc(t.ranges, func(r versionRange) bool {
		return v >= r.from && (!r.bounded || v < r.below)
	})
}
