package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/types"
)

func Example() {
	main()
	// Output:
	// client 373
	//   17 bytes: spawn 1 at 10.5, 20.25, heading 0, health 100
	//   19 bytes: spawn 300 at -3, 7, heading 0, health 60
	//   13 bytes: spawn 1 at 11, 20.25, heading 0, health 100
	//   13 bytes: spawn 1 at 11, 20.25, heading 0, health 93
	//   not sent: WS_Loot: no opcode named OP_LootMsg for client 373 (versions 300-374)
	// client 1193
	//   23 bytes: spawn 1 at 10.5, 20.25, heading 90, health 100
	//   25 bytes: spawn 300 at -3, 7, heading -45, health 60
	//   17 bytes: spawn 1 at 11, 20.25, heading 90, health 100
	//   16 bytes: spawn 1 at 11, 20.25, heading 90, health 93
	//   20 bytes: loot of 25 coins and a rusty sword
}

func TestUpdatesDoNotAllocate(t *testing.T) {
	w, err := loadWorld()
	require.NoError(t, err)
	assert.Empty(t, w.sb.Diagnostics())
	for _, client := range []types.Version{373, 1193} {
		s, err := newSender(w, client)
		require.NoError(t, err)
		now := spawn{index: 1, x: 1.1, y: 2.2, heading: 3, health: 4}
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			now.x++
			_, _, err = s.spawnUpdate(now)
		}))
		require.NoError(t, err)
	}
}
