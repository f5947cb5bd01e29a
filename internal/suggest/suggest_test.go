package suggest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	known := slices.Values([]string{"x", "level", "label", "ArraySizeVariable", "item_id", "item_ids", strings.Repeat("Ⱥ", 64)})
	for name, want := range map[string]string{
		"lveel": "level", "LEVEL": "level", "lavel": "level", "itemid": "item_id", "ArrayVariableSize": "ArraySizeVariable",
		"y": "", "": "", "position": "", strings.Repeat("level", 100): "", strings.Repeat("\xff", 128): "",
	} {
		assert.Equal(t, want, Nearest(name, known), name)
	}
	assert.Equal(t, `; did you mean "level"?`, Hint("leve", known))
	assert.Empty(t, Hint("position", known))
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	name := strings.Repeat("\xff", 127)
	assert.Equal(t, name+"b", Nearest(name+"a", slices.Values([]string{name + "b"})))
}
