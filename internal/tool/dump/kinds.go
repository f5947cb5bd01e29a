package dump

import "bytes"

// otherKinds names files that are opened by mistake, by how they start.
var otherKinds = []struct {
	name   string
	starts []string
}{
	{"a PNG picture", []string{"\x89PNG\r\n"}},
	{"a JPEG picture", []string{"\xff\xd8\xff\xe0", "\xff\xd8\xff\xe1", "\xff\xd8\xff\xe2", "\xff\xd8\xff\xdb", "\xff\xd8\xff\xee"}},
	{"a picture or a media file", []string{"GIF87a", "GIF89a", "RIFF", "II*\x00\x08\x00", "MM\x00*\x00\x00", "OggS\x00"}},
	{"a PDF or office document, to be saved as plain text", []string{"%PDF-", `{\rtf`, "\xd0\xcf\x11\xe0"}},
	{"a ZIP archive or an office document, to be unpacked first", []string{"PK\x03\x04"}},
	{"a compressed archive, to be unpacked first", []string{"7z\xbc\xaf", "Rar!\x1a", "\xfd7zXZ", "BZh91AY", "\x28\xb5\x2f\xfd", "\x04\x22\x4d\x18", gzipStart}},
	{"a program", []string{"\x7fELF", "MZ\x90\x00", "MZx\x00", "\xcf\xfa\xed\xfe"}},
	{"an SQLite database", []string{"SQLite format 3"}},
	{"a capture, to be saved as pcap or pcapng", []string{"GMBU", "snoop\x00\x00\x00", "XCP\x00"}},
}

// kindOf names the kind of a file that starts with head, if that is well known and holds no dump.
func kindOf(head []byte) string {
	const tarMark = 257
	if len(head) > tarMark && bytes.HasPrefix(head[tarMark:], []byte("ustar")) && head[tarMark-1] == 0 {
		return "a tar archive, to be unpacked first"
	}
	for _, kind := range otherKinds {
		for _, start := range kind.starts {
			if bytes.HasPrefix(head, []byte(start)) {
				return kind.name
			}
		}
	}
	return ""
}
