package frame

// A ReadFilter undoes a cipher or compression. It takes n bytes from the front of src, which it
// must not keep, and appends what they stand for to dst. If it needs more bytes first, it takes
// none, and is called again with the same bytes and more. So it does no I/O, and it does not
// matter how reads split the stream.
//
// A filter is called only when the reader has no whole frame left. If it gives one frame for each
// call, a change to its own settings takes effect with the next frame. It must bound what it appends.
// An error ends the connection, once the bytes before it have been framed.
type ReadFilter func(dst, src []byte) (out []byte, n int, err error)

// A WriteFilter appends to dst what a cipher or compression makes of one whole frame, which
// it must neither keep nor change.
type WriteFilter func(dst, frame []byte) ([]byte, error)
