package gencode_test

import "git.sharkk.net/eq2go/packetstruct/bind/gencode"

// Users keep code that an earlier release has generated, and it must go on compiling. These
// are the declarations that such code uses, so none of them may change or go.
var _ = struct {
	anySet     func(...int) bool
	bit        func(bool) uint8
	chars      func([]byte) []byte
	choose     func(bool, int64, int64) int64
	extend     func([]byte, int) []byte
	fill       func(**int) *int
	first      func(string) byte
	fitsFloat  func(float64) bool
	grow       func([]int, int) []int
	or         func(*int) *int
	zero       func(*int)
	align      []func()
	mayBeEmpty []func(*gencode.Env, int64) bool
	spare      []func(int) int
	bits       func(*gencode.Env, int, []byte, int) (uint64, int)
	open       func(*gencode.Env, int, *gencode.Block, []byte, int, int64) ([]byte, int)
	close      func(*gencode.Block, int) ([]byte, int)
	spend      func(*gencode.Env, int64, int64) bool
	string     func(*gencode.Env, int, []byte, int) (string, int)
	text       func([]byte, int, int) string
	fixedText  func(*gencode.Env, int, []byte, int, int) (string, bool)
	putText    func(int, []byte, string) bool
	appendBits func(*gencode.Env, int, []byte, uint64) []byte
	appendRaw  func(int, []byte, []byte) []byte
	appendInt  func(int, []byte, uint64) []byte
	appendText func(int, []byte, string) []byte
	bytes      func(int, []byte, int) ([]byte, int)
	integer    func(int, []byte, int) (uint64, int)
	replace    func(int, []byte, int) []byte
	seal       func(int, []byte, int, int64) []byte
	rows       int64
	code       gencode.Code[int]
}{
	gencode.AnySet[int], gencode.Bit, gencode.Chars, gencode.Choose, gencode.Extend, gencode.Fill[int], gencode.First,
	gencode.FitsFloat, gencode.Grow[int], gencode.Or[int], gencode.Zero[int],
	[]func(){d.Align, e.Align}, []func(*gencode.Env, int64) bool{d.MayBeEmpty, e.MayBeEmpty}, []func(int) int{d.Spare, e.Spare},
	d.Bits, d.Open, d.Close, d.Spend, d.String, d.Text, d.FixedText, env.PutText, e.AppendBits,
	env.AppendBytes, env.AppendInteger, env.AppendText, env.Bytes, env.Integer, env.Replace, env.Seal, env.Rows,
	gencode.Code[int]{
		Fingerprint: 1 << 63,
		Append:      func([]byte, *int, *gencode.Env) []byte { return nil },
		Decode:      func([]byte, *int, *gencode.Env, bool) int { return -1 },
	},
}

var (
	d   = gencode.Decoder{ZeroCopy: true}
	e   gencode.Encoder
	env gencode.Env
)
