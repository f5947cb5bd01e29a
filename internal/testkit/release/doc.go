// Package release tests that what users made with the release still works: its XML
// loads, its JSON is read, its generated types compile, and all give the same bytes.
//
// The test takes the commit that scripts/release.txt names out of Git's history. It
// builds one program, testdata/witness, against that commit and against the working
// tree. The first build records what the release does, and the second does it again.
package release
