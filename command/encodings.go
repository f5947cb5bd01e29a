package command

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"git.sharkk.net/eq2go/packetstruct/builder"
)

// otherNames holds usual names that golang.org/x/text does not give for an encoding.
var otherNames = map[encoding.Encoding][]string{
	japanese.ShiftJIS:       {"sjis", "cp932", "windows-31j"},
	simplifiedchinese.GBK:   {"gb2312", "cp936"},
	korean.EUCKR:            {"cp949", "uhc"},
	traditionalchinese.Big5: {"cp950"},
	charmap.ISO8859_2:       {"latin2"},
	charmap.ISO8859_15:      {"latin9"},
	charmap.Windows874:      {"tis-620"},
	charmap.Macintosh:       {"mac-roman"},
}

// codePage gives the short name of a code page, such as cp1251.
var codePage = strings.NewReplacer("Windows Code Page ", "cp", "IBM Code Page ", "cp", "Windows ", "cp")

// allEncodings returns options that register every encoding of golang.org/x/text under its usual names.
func allEncodings() (options []builder.Option) {
	for _, e := range slices.Concat(charmap.All, japanese.All, korean.All, simplifiedchinese.All, traditionalchinese.All, unicode.All, utf32.All) {
		names := append([]string{fmt.Sprint(e), codePage.Replace(fmt.Sprint(e))}, otherNames[e]...)
		for _, nameOf := range []func(encoding.Encoding) (string, error){htmlindex.Name, ianaindex.IANA.Name, ianaindex.MIME.Name} {
			if name, err := nameOf(e); err == nil {
				names = append(names, name)
			}
		}
		for _, name := range names {
			options = append(options, builder.WithEncoding(name, e))
		}
	}
	return options
}
