// Package model holds tests only: a deliberately naive model of the emulator's
// serializer, and a property test that compares the library with it on random
// definitions.
//
// The model shares no code with the library. It keeps a tree of scopes whose fields
// have their full names as strings, and searches that tree for every lookup, so that
// each rule can be checked by eye. It is itself checked against the recorded results.
//
// For a longer run:
//
//	go test ./test-harness/internal/model -run Random -definitions 30000 -seed 7
package model
