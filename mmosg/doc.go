// Package mmosg holds the messages of the game MMOSG as Go types for package bind,
// their opcodes, the manifest that its clients ask for, and their table of banners. The
// types and their straight-line code are generated from the definitions
// that builder.Protocol("mmosg") loads.
//
// Each direction numbers its opcodes by itself, so two constants may be equal.
package mmosg

//go:generate go run ../cmd/packetstruct gen --protocol mmosg -o packets.go --code-output code.go
