package opcodefile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
)

// maxInflated is how many bytes a gzip file may hold.
const maxInflated = 256 << 20

// gunzip returns the content of a gzip file, and any other data as it is. It measures
// the content first, so a file that is over the limit takes no memory.
func gunzip(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return data, nil
	}
	size, err := inflate(io.Discard, data)
	if err != nil {
		return nil, fmt.Errorf("the gzip file is damaged: %w", err)
	}
	if size > maxInflated {
		return nil, fmt.Errorf("the gzip file holds more than %d MiB; unpack it, or dump only the table %q", maxInflated>>20, tableName)
	}
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = inflate(content, data)
	return content.Bytes(), err
}

func inflate(w io.Writer, data []byte) (int64, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	return io.Copy(w, io.LimitReader(r, maxInflated+1))
}
