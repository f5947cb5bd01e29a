// Package random makes random definitions and packets, and tests the library on them.
//
// [New] makes a definition from a seed, and [Definition.Sample] makes values for it,
// with the bytes that the XML reference says they have. Neither asks the library, so
// they are an independent expectation. The tests check that names, handles, bound
// structs and JSON agree with the samples and with each other, also on damaged bytes.
//
// To use a definition, load its [Definition.XML] into a builder that has the [Options], and
// ask for the struct [Name] for client 1.
//
// A failure names its seed. To run that one alone, or more definitions than usual:
//
//	go test ./internal/testkit/random -first 1234 -definitions 1
//	go test ./internal/testkit/random -definitions 100000
//
// To add a construct, describe it in [Field], print it in xml.go, list the function
// that draws it in generate.go, and write its bytes in wire.go.
package random
