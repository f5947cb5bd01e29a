// Package uo holds the packets of Ultima Online as Go types for package bind, and
// their opcodes. It is generated from the definitions of package metadata.
//
// Each type serves every client version, under builder.Protocol("uo") and
// builder.Protocol("moongate") alike. Package serve calls a function for each type that
// arrives, and its Compose sends one with the defaults of its definition. A zero value lacks
// those, so elsewhere start from the type's New function, if it has one.
package uo

//go:generate go run ../cmd/packetstruct gen --protocol uo -o packets.go
