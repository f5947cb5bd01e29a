package inspect

import (
	"cmp"
	"fmt"
)

// packetKey names a packet by where it stands in the input. Unlike an index, it stays the
// same when other choices cut the packets before it differently, or leave them out.
type packetKey struct {
	// place is the line of a log, or Wireshark's number in a capture. It is 0 for a single dump.
	place int
	// nth counts the packets of one place, from 0.
	nth int
}

func (k packetKey) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%d.%d", k.place, k.nth), nil
}

func (k *packetKey) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), "%d.%d", &k.place, &k.nth); err != nil {
		return fmt.Errorf("%q is not the key of a packet", text)
	}
	return nil
}

func (k packetKey) compare(other packetKey) int {
	return cmp.Or(cmp.Compare(k.place, other.place), cmp.Compare(k.nth, other.nth))
}

// indexOf returns the index of the packet with a key. Failing that, it takes the first
// packet of the nearest place before it, which is the one that holds a line of a log.
func (l *log) indexOf(key packetKey) int {
	nearest := 0
	for i := range l.entries {
		switch k := l.entries[i].key; {
		case k == key:
			return i
		case k.compare(key) < 0 && k.place > l.entries[nearest].key.place:
			nearest = i
		}
	}
	return nearest
}
