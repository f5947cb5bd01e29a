package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git.sharkk.net/eq2go/packetstruct/buffer"
	"git.sharkk.net/eq2go/packetstruct/internal/number"
	"git.sharkk.net/eq2go/packetstruct/types"
)

// maxTokens bounds both the depth of an expression and the cost of testing it.
const maxTokens = 256

var keywords = []string{"and", "or", "not", "in", "has", "below", "flag", "client", "remaining"}

// ParseExpr reads the condition of an If attribute:
//
//	or      = and { "or" and }
//	and     = term { "and" term }
//	term    = "not" term | "(" or ")" | "flag" "(" name ")" | test
//	test    = subject [ ("has" | "&") integer ] [ compare literal | "in" list ]
//	subject = name | "client" | "remaining"
//	compare = "==" | "!=" | ">=" | ">" | "<=" | "<" | "below"
//	list    = literal { "," literal } | "(" list ")"
//
// A literal is an integer, true, false, a version or 'text'. A name that is a
// keyword or holds odd characters stands in `backquotes`.
func ParseExpr(source string) (*Expr, error) {
	tokens, err := tokenize(source)
	if err != nil {
		return nil, err
	}
	p := exprParser{tokens: tokens}
	e := p.or()
	if len(p.tokens) > 0 {
		p.fail(`"and", "or" or the end`)
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// ParseCase reads the condition of a Case, given the subject of its Switch and its list of
// literals. A word in the list needs no quotes.
func ParseCase(on, is string) (*Expr, error) {
	subject, err := ParseExpr(on)
	if strings.TrimSpace(on) == "client" {
		return nil, errors.New(`a Switch needs a field; give each group a condition such as If="client >= 5"`)
	}
	if err == nil && (subject.Op != IsSet || subject.Subject != OfField) {
		err = errors.New(`want the name of a field, perhaps with a mask as in "flags has 3"`)
	}
	if err != nil {
		return nil, err
	}
	tokens, err := tokenize(is)
	if err != nil {
		return nil, err
	}
	p := exprParser{tokens: tokens}
	e := p.series(Or, ",", func() *Expr {
		text, isText := p.quoted("'")
		if _, isConstant := parseConstant(p.peek()); !isText && !isConstant && isName(p.peek()) {
			text, isText = p.name(), true
		}
		if _, isConstant := parseConstant(p.peek()); !isText && !isConstant {
			p.fail("an integer, a name or 'text' (not a range or a comparison)")
		}
		if !isText {
			return p.comparison(*subject, Equal)
		}
		return &Expr{Op: Equal, Name: subject.Name, Mask: subject.Mask, Literal: Literal{Text: text}}
	})
	if len(p.tokens) > 0 {
		p.fail("a comma or the end")
	}
	return e, p.err
}

func isWordByte(c byte) bool {
	return c == '_' || c == '.' || c == '-' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80
}

func isName(s string) bool {
	for i := range len(s) {
		if !isWordByte(s[i]) {
			return false
		}
	}
	return s != "" && strings.IndexByte("-.0123456789", s[0]) < 0 && !slices.Contains(keywords, s)
}

func tokenize(s string) ([]string, error) {
	var tokens []string
	for {
		s = strings.TrimLeft(s, " \t\r\n")
		if s == "" {
			return tokens, nil
		}
		n := 1
		switch c := s[0]; {
		case c == '\'' || c == '`':
			// A doubled quote stands for itself.
			for n = 0; n < len(s) && s[n] == c; {
				end := strings.IndexByte(s[n+1:], c)
				if end < 0 {
					return nil, fmt.Errorf("the quote %c is never closed", c)
				}
				n += end + 2
			}
		case isWordByte(c):
			for n < len(s) && isWordByte(s[n]) {
				n++
			}
		case len(s) > 1 && slices.Contains([]string{"==", "!=", "<=", ">=", "&&", "||"}, s[:2]):
			n = 2
		}
		if len(tokens) == maxTokens {
			return nil, fmt.Errorf("the condition is %w of %d words", buffer.ErrLimit, maxTokens)
		}
		tokens, s = append(tokens, s[:n]), s[n:]
	}
}

// exprParser keeps its first error and drops the tokens after it, so that its
// methods need not check each other's results.
type exprParser struct {
	tokens []string
	err    error
}

func (p *exprParser) fail(want string) {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New("want " + want + " at the end")
	default:
		p.err = fmt.Errorf("want %s, found %q%s", want, p.tokens[0], tokenAdvice(p.tokens[0]))
	}
	p.tokens = nil
}

func (p *exprParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *exprParser) accept(options ...string) bool {
	ok := slices.Contains(options, p.peek())
	if ok {
		p.tokens = p.tokens[1:]
	}
	return ok
}

func (p *exprParser) expect(token string) {
	if !p.accept(token) {
		p.fail(`"` + token + `"`)
	}
}

func (p *exprParser) quoted(quote string) (string, bool) {
	token := p.peek()
	if !strings.HasPrefix(token, quote) {
		return "", false
	}
	p.accept(token)
	return strings.ReplaceAll(token[1:len(token)-1], quote+quote, quote), true
}

func (p *exprParser) series(op Op, separator string, next func() *Expr) *Expr {
	args := []*Expr{next()}
	for p.accept(separator) {
		args = append(args, next())
	}
	return Join(op, args...)
}

func (p *exprParser) or() *Expr {
	return p.series(Or, "or", func() *Expr { return p.series(And, "and", p.term) })
}

func (p *exprParser) term() *Expr {
	switch {
	case p.accept("not"):
		return Negate(p.term())
	case p.accept("("):
		defer p.expect(")")
		return p.or()
	case p.accept("flag"):
		p.expect("(")
		defer p.expect(")")
		return &Expr{Op: Flag, Name: p.name()}
	}
	return p.test()
}

func (p *exprParser) name() string {
	if name, ok := p.quoted("`"); ok {
		return name
	}
	name := p.peek()
	if !isName(name) || !p.accept(name) {
		p.fail("a name")
	}
	return name
}

func (p *exprParser) test() *Expr {
	e := Expr{Op: IsSet}
	switch {
	case p.accept("client"):
		e.Subject = OfClient
	case p.accept("remaining"):
		e.Subject = OfRemaining
	default:
		e.Name = p.name()
	}
	if e.Subject == OfField && p.accept("has", "&") {
		mask, ok := number.ParseInteger(p.peek())
		if !ok || mask.Bits == 0 || !p.accept(p.peek()) {
			p.fail("a mask that is not 0")
		}
		e.Mask = mask.Bits
	}
	switch {
	case p.accept("==", "="):
		return p.comparison(e, Equal)
	case p.accept("!="):
		return Negate(p.comparison(e, Equal))
	case p.accept(">="):
		return p.comparison(e, AtLeast)
	case p.accept("<", "below"):
		return Negate(p.comparison(e, AtLeast))
	case p.accept(">"):
		return p.comparison(e, Above)
	case p.accept("<="):
		return Negate(p.comparison(e, Above))
	case p.accept("in"):
		if p.accept("(") {
			defer p.expect(")")
		}
		return p.series(Or, ",", func() *Expr { return p.comparison(e, Equal) })
	case e.Subject == OfClient:
		p.fail("a comparison with a version")
	}
	return &e
}

func (p *exprParser) comparison(e Expr, op Op) *Expr {
	e.Op, e.Literal.Text = op, p.peek()
	want := "an integer"
	if e.Subject == OfClient {
		v, err := types.ParseVersion(e.Literal.Text)
		e.Literal.Number, e.Literal.IsNumber, want = number.Uint(uint64(v)), err == nil, "a version"
	} else {
		e.Literal.Number, e.Literal.IsNumber = parseConstant(e.Literal.Text)
	}
	if e.Subject == OfField && e.Mask == 0 && op == Equal {
		if text, ok := p.quoted("'"); ok {
			e.Literal = Literal{Text: text}
			return &e
		}
		want = "an integer or 'text'"
	}
	if !e.Literal.IsNumber && e.Subject == OfField && isName(e.Literal.Text) && p.err == nil {
		p.fail(want)
		p.err = fmt.Errorf("%w; text and the name of a value go in single quotes after ==, and comparing two fields needs a Codec", p.err)
	} else if !e.Literal.IsNumber || !p.accept(e.Literal.Text) {
		p.fail(want)
	}
	return &e
}
