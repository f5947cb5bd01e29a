package main

import (
	"errors"

	"git.sharkk.net/eq2go/packetstruct/builder"
	"git.sharkk.net/eq2go/packetstruct/serve"
	"git.sharkk.net/eq2go/packetstruct/types"
	"git.sharkk.net/eq2go/packetstruct/uo"
)

// newMux registers the handlers. A client sends much else, which a server need not answer.
func newMux(sb *builder.StructBuilder) (*serve.Mux[*session], error) {
	mux := serve.NewMux[*session](sb, types.ToServer)
	return mux, errors.Join(
		serve.Handle(mux, (*session).clientVersion),
		serve.Handle(mux, (*session).ping),
		serve.Handle(mux, at(connected, (*session).bareSeed)),
		serve.Handle(mux, at(connected, (*session).loginSeed)),
		serve.Handle(mux, at(connected, (*session).accountLogin)),
		serve.Handle(mux, at(connected, (*session).gameLogin)),
		serve.Handle(mux, at(choosingServer, (*session).serverSelect)),

		serve.Handle(mux, locked(choosingCharacter, func(c *session, p *uo.LoginCharacter) { c.enter(p.Name) })),
		serve.Handle(mux, locked(choosingCharacter, func(c *session, p *uo.CharacterCreation) { c.enter(p.Name) })),
		serve.Handle(mux, locked(choosingCharacter, func(c *session, p *uo.OldCharacterCreationRequest) { c.enter(p.Name) })),

		serve.Handle(mux, locked(playing, (*session).move)),
		serve.Handle(mux, locked(playing, (*session).resync)),
		serve.Handle(mux, locked(playing, (*session).speak)),
		serve.Handle(mux, locked(playing, (*session).speakASCII)),
		serve.Handle(mux, locked(playing, (*session).status)),
		serve.Handle(mux, locked(playing, (*session).use)),
		serve.Handle(mux, locked(playing, (*session).pickUp)),
		serve.Handle(mux, locked(playing, (*session).drop)),
		serve.Handle(mux, locked(playing, (*session).wear)),
		serve.Handle(mux, locked(playing, (*session).bookHeader)),
		serve.Handle(mux, locked(playing, (*session).bookPages)),
		serve.Handle(mux, locked(playing, (*session).openHelp)),
		serve.Handle(mux, locked(playing, (*session).answerHelp)),
	)
}

// at makes a packet a violation at every stage but one.
func at[T serve.Message](allowed stage, handle func(*session, *T) error) func(*session, *T) error {
	return func(c *session, p *T) error {
		if c.stage != allowed {
			return c.conn.Reject(errors.New((*p).StructName() + " is out of turn"))
		}
		return handle(c, p)
	}
}

// locked is at for a handler that needs the world to itself. Sending never waits for a client, so
// the lock is held only briefly.
func locked[T serve.Message](allowed stage, handle func(*session, *T)) func(*session, *T) error {
	return at(allowed, func(c *session, p *T) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		handle(c, p)
		return nil
	})
}

func (c *session) ping(p *uo.PingMessage) error { return serve.Send(c.conn, *p) }
