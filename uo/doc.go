// Package uo holds the packets of Ultima Online as Go types for package bind, and
// their opcodes. It is generated from the definitions of package metadata.
//
// Each type serves every client version, under builder.Protocol("uo") and
// builder.Protocol("moongate") alike. Where a definition has defaults, a New function
// returns a value with them.
package uo

//go:generate go run ../cmd/packetstruct gen --protocol uo -o packets.go
