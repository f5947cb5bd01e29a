// Command packetstruct decodes, encodes and examines packets by their XML definitions.
//
// Run "packetstruct help" for its subcommands.
package main

import "git.sharkk.net/eq2go/packetstruct/command"

func main() { command.Main() }
