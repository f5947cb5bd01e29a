// Package agreement holds one test: that names, handles and bound structs give the
// same bytes and the same values, on every definition and vector at hand.
package agreement
