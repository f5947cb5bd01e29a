// Package agreement tests that names, handles and bound structs give the same bytes and the
// same values, on every definition and vector at hand and on random definitions. Its Go types
// are those of the generator, and others that depart from them as a user's may.
package agreement
