package step

import "errors"

// The kinds of fault, beside those of package buffer. Package packet describes them.
var (
	ErrIndex      = errors.New("no such index")
	ErrType       = errors.New("wrong type")
	ErrCount      = errors.New("count and rows disagree")
	ErrUnreadable = errors.New("cannot be read")
	ErrLeftOut    = errors.New("left out")
	ErrNoCase     = errors.New("no case")
	ErrNoCodec    = errors.New("missing codec")
)
