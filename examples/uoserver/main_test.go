package main

import (
	"bytes"
	"encoding/binary"
	"net"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"git.sharkk.net/eq2go/packetstruct/examples/internal/recorded"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

func TestAWrongPasswordIsRefused(t *testing.T) {
	f := start(t, func(s *server) { s.password = "Ardent" })
	for _, login := range []string{"AccountLogin-02", "AccountLogin-03"} {
		c := f.dial(modern)
		c.play("LoginSeed-01", login)
		assert.EqualValues(t, uo.LoginRejectionWrongPassword, expect[uo.LoginRejected](c).Reason)
		c.expectHangUp()
	}
	f.enter(modern)
}

func TestWithNoPasswordAnyWillDo(t *testing.T) {
	f := start(t)
	for _, login := range []string{"AccountLogin-01", "AccountLogin-02", "AccountLogin-03"} {
		c := f.dial(modern)
		c.play("LoginSeed-01", login)
		expect[uo.ServerList](c)
	}
}

func TestNewCharactersEnter(t *testing.T) {
	for _, creation := range []string{"CharacterCreation-01", "OldCharacterCreationRequest-01"} {
		c := start(t).logIn(modern)
		c.play(creation)
		c.expectWorld()
		c.play("GetPlayerStatus-01")
		assert.Equal(t, "Oak Hollow", expect[uo.PlayerStatus](c).Name)
	}
}

func TestBadClients(t *testing.T) {
	f := start(t)
	player := f.enter(modern)
	seed := recorded.Bytes(t, "BareSeed-02")
	for _, data := range [][]byte{
		{0, 0, 0, 0},
		recorded.Bytes(t, "BareSeed-02", "GameLogin-01"), // The auth id has been used.
		bytes.Join([][]byte{seed, bytes.Repeat([]byte{uo.OpClientVersion, 0, 0}, 32)}, nil),
		bytes.Join([][]byte{seed, bytes.Repeat(recorded.Bytes(t, "MoveRequest-01"), 32)}, nil),
	} {
		c := f.dial(modern)
		c.write(data)
		c.expectHangUp()
	}
	player.write([]byte{uo.OpUnicodeSpeech, 0, 4, 0}) // One violation is forgiven.
	player.expectNothing()
}

func TestSilentClientIsDropped(t *testing.T) {
	start(t, func(s *server) { s.patience = time.Millisecond }).dial(modern).expectHangUp()
}

func TestAClientThatDoesNotReadHoldsNobodyUp(t *testing.T) {
	f := start(t)
	ada := f.enter(modern)
	deaf := f.enter(modern, ada)
	require.NoError(t, deaf.conn.(*net.TCPConn).SetReadBuffer(4096))
	flood := bytes.Repeat(recorded.Bytes(t, "GetPlayerStatus-03"), 100)
	flooded := make(chan error)
	go func() {
		var err error
		for err == nil {
			_, err = deaf.conn.Write(flood)
		}
		flooded <- err
	}()
	assert.Equal(t, deaf.serial, expect[uo.DeleteObject](ada).Serial, "it is dropped")
	require.NotErrorIs(t, <-flooded, os.ErrDeadlineExceeded)
	ada.expectNothing()
}

// Each player sends frames that make no sense, about things that exist, while the others do so too.
func TestPlayersWhoSendAnythingAtOnce(t *testing.T) {
	f := start(t)
	var players []client
	for range 3 {
		players = append(players, f.enter(modern, players...))
	}
	var group sync.WaitGroup
	for _, c := range players {
		var noise []byte
		for _, serial := range []uint32{c.serial, c.backpack, c.apple, c.journal, players[0].journal, c.guide} {
			for i, id := range []string{"DoubleClick-01", "PickUp-01", "DropItem-04", "DropWear-01", "BookPages-06", "BookHeader-02", "GumpResponse-04"} {
				data := recorded.Bytes(t, id)
				binary.BigEndian.PutUint32(data[1+i/4*2:], serial) // The last three state their length first.
				noise = append(noise, data...)
			}
		}
		noise = append(noise, recorded.Bytes(t, "ClientVersion-01", "MoveRequest-02", "UnicodeSpeech-13", "HelpRequest-01", "PingMessage-01")...)
		c.write(noise)
		group.Go(func() {
			for name := ""; name != "PingMessage"; {
				got, err := c.reader.Next()
				if !assert.NoError(t, err) {
					return
				}
				name = got.Name
			}
		})
	}
	group.Wait()
}
