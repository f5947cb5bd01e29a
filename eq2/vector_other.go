//go:build !amd64 || purego

package eq2

// Without vector instructions, the plain Go does all the work.

func packStart(_, _, _ []byte, _ bool) progress { return progress{} }

func expandStart(_, _ []byte, _ bool) progress { return progress{} }
