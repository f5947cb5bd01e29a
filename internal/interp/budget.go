package interp

import (
	"fmt"
	"math"
	"math/bits"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/internal/step"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// BytesPerInputByte is the memory that each byte of input pays for.
const BytesPerInputByte = 128

// mostMemory keeps the arithmetic of a budget without a limit from overflowing.
const mostMemory = min(math.MaxInt, 1<<46)

// Budget is the memory that one packet or one JSON document may take for rows, inflated bytes
// and text. It is sized by the bytes that arrived, so inflating those adds nothing to it.
type Budget struct {
	limits *types.Limits
	// extra is the memory that is allowed beyond the limit.
	extra, spent int64
	inflated     int
}

// NewBudget returns the budget for some bytes of input.
func NewBudget(limits *types.Limits, arrived int) Budget {
	return Budget{limits: limits, extra: BytesPerInputByte * int64(arrived)}
}

// Allow raises the budget by some bytes.
func (b *Budget) Allow(size int) { b.extra += min(int64(size), mostMemory) }

func (b *Budget) left() int64 {
	return min(min(int64(b.limits.RowMemory), mostMemory)+b.extra, mostMemory) - b.spent
}

// Spend takes the memory for n things of one size, or refuses it.
func (b *Budget) Spend(n, size int) error {
	if high, low := bits.Mul64(uint64(n), uint64(size)); high != 0 || low > uint64(b.left()) {
		return fmt.Errorf("the memory for the rows and text is %w of %d bytes", buffer.ErrLimit, b.limits.RowMemory)
	}
	b.spent += int64(n) * int64(size)
	return nil
}

// Spent returns how much has been spent.
func (b *Budget) Spent() int { return int(b.spent) }

// inflatable returns how many more bytes may be inflated, and inflate takes that many or fewer.
func (b *Budget) inflatable() int { return min(b.limits.Inflated-b.inflated, int(b.left())) }

func (b *Budget) inflate(n int) { b.inflated, b.spent = b.inflated+n, b.spent+int64(n) }

// CheckRows refuses a number of rows that one array may not have.
func CheckRows(n number.Value, most int) error {
	switch {
	case n.Kind != number.Unsigned:
		return fmt.Errorf("%w: a count of %v rows", buffer.ErrRange, n)
	case n.Bits > uint64(most):
		return fmt.Errorf("%v rows are %w of %d", n, buffer.ErrLimit, most)
	}
	return nil
}

// Exceeds reports whether n rows of a size take more than some bytes on the wire.
func Exceeds(n int, row step.Size, bytes int) bool {
	high, low := bits.Mul64(uint64(n), uint64(row.LeastBits()))
	return high != 0 || low/8 > uint64(max(bytes, 0))
}
