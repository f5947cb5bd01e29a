package buffer

// AppendBits appends the low width bits of v, most significant first. The last byte
// of dst has spare unused bits, which are filled first; the new number is returned.
func AppendBits(dst []byte, spare int, v uint64, width int) ([]byte, int) {
	for width > 0 {
		if spare == 0 {
			dst, spare = append(dst, 0), 8
		}
		n := min(spare, width)
		width, spare = width-n, spare-n
		dst[len(dst)-1] |= byte(v>>width) & byte(1<<n-1) << spare
	}
	return dst, spare
}

// ConsumeBits reads width bits, most significant first, after skipping the first
// skip bits of src. It returns how many bytes it touched, and how many bits of the
// last one are spare.
func ConsumeBits(src []byte, skip, width int) (v uint64, n, spare int, err error) {
	end := skip + width
	n = (end + 7) / 8
	if n > len(src) {
		return 0, 0, 0, short(n, src)
	}
	for at := skip; at < end; {
		left := 8 - at%8
		take := min(left, end-at)
		v = v<<take | uint64(src[at/8]>>(left-take))&(1<<take-1)
		at += take
	}
	return v, n, 8*n - end, nil
}
