// Package doctest holds the tests that keep README.md and the pages in docs
// true, and the examples that those pages quote.
//
// The first word after a block's fence says how it is checked:
//
//   - go: ignoring indentation and blank lines, it is an excerpt of a Go file.
//   - xml: it loads without error or warning.
//   - console: bash runs each "$ command" in a scratch folder that the page keeps,
//     with packetstruct on PATH and the checkout at ../packetstruct. The lines
//     below a command are its output, in which "..." stands for any lines.
//     Only "go run ./PACKAGE" runs in the checkout.
//   - sh: each line is run from the root of the checkout, unless .ci/run has it.
//     So is "go run ./examples/NAME" in the prose.
//   - text: it is not checked.
//
// With file=NAME after that word, a block of any kind is saved in the scratch
// folder. It may then hold a fault, for a later console block to show.
//
// A command that says that it is listening, or prints its URL, is a server and runs
// until its block ends. A page is skipped from the first command that names a
// missing ../shared.
package doctest
