// Package uo holds the packets of Ultima Online as Go types for package bind, with constants for
// their opcodes and for the values of their fields. It is generated from the definitions of
// package metadata, and so is the straight-line code that makes the types fast.
//
// Each type serves every client version, under builder.Protocol("uo-full") and
// builder.Protocol("moongate-full") alike. The protocols "uo" and "moongate" have 73 of the
// structs, whose types work there too.
//
// Package serve calls a function for each type that arrives, and its Compose sends one with the
// defaults of its definition. A zero value lacks those, so elsewhere start from the type's New
// function, if it has one.
package uo

//go:generate go run ../cmd/packetstruct gen --protocol uo-full -o packets.go --code-output code.go
