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
	//    5 bytes, plain: OP_LoginReplyMsg
	//   25 bytes, character_list: name="Ada" level=10
	//   a new character has the skin {255 0 255}
	//   18 bytes, ghost_create: index=2 pos_x=10.5 pos_z=20 level=12
	//   20 bytes, ghost_create: index=300 pos_x=-3 pos_z=7 level=3
	//   15 bytes, ghost_update: spawn 2 pos_x=11 pos_z=20
	//   22 bytes, ghost_update: spawn 2 level=13 spawn 300 pos_x=-3 pos_z=8
	//    7 bytes, ghost_destroy: spawn_index=300
	// client 1193
	//    5 bytes, plain: OP_LoginReplyMsg
	//   43 bytes, character_list: name="Ada" level=10
	//   a new character has the skin {255 0 255}
	//   31 bytes, ghost_create: index=2 pos_x=10.5 pos_z=20 pos_x_velocity=0 level=12 name="a wolf"
	//   33 bytes, ghost_create: index=300 pos_x=-3 pos_z=7 pos_x_velocity=0 level=3 name="a crab"
	//   21 bytes, ghost_update: spawn 2 pos_x=11 pos_z=20 pos_x_velocity=48
	//   26 bytes, ghost_update: spawn 2 level=13 spawn 300 pos_x=-3 pos_z=8 pos_x_velocity=0
	//   10 bytes, ghost_destroy: spawn_index=300
}

func TestTicksDoNotAllocate(t *testing.T) {
	config, err := loadConfig()
	require.NoError(t, err)
	assert.Empty(t, config.Builder.Diagnostics())
	for _, version := range []types.Version{373, 1193} {
		_, request, err := newClient(config, version)
		require.NoError(t, err)
		sent := 0
		c := &connection{config: config, write: func(uint16, []byte) error { sent++; return nil }}
		require.NoError(t, c.login(request))
		zone, wolf := &view{connection: c}, &spawn{}
		require.NoError(t, zone.add(2, wolf))
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			wolf.x++
			err = zone.tick(1000)
		}))
		require.NoError(t, err)
		assert.Greater(t, sent, 100)
	}
}
