package secrets

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pgxlint/pgxlint/internal/dsn"
)

// A piece is a run of a text, from one expression.
type piece struct {
	text     string // a dsn.Hole if it is not known
	expr     ast.Expr
	inPlace  bool // expr is the literal that holds it
	offset   int  // in the value of expr
	unplaced bool // it is somewhere in the text, perhaps as the password
}

func (p piece) cut(start, end int) piece {
	p.text, p.offset = p.text[start:end], p.offset+start
	return p
}

// isText reports whether spell can take a literal or an operation apart.
func (t *tracer) isText(expr ast.Expr) bool {
	if sum, ok := expr.(*ast.BinaryExpr); ok {
		return sum.Op == token.ADD && holdsText(t.Info.TypeOf(sum))
	}
	lit, ok := expr.(*ast.BasicLit)
	return ok && lit.Kind == token.STRING
}

// spell appends the pieces of an expression's text.
func (t *tracer) spell(pieces []piece, expr ast.Expr) []piece {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expr.Value); err == nil {
			t.spelled[expr] = true
			return append(pieces, piece{text: text, expr: expr, inPlace: true})
		}
		return append(pieces, piece{text: expr.Value, expr: expr, inPlace: true})
	case *ast.BinaryExpr:
		if t.isText(expr) {
			t.spelled[expr] = true
			return t.spell(t.spell(pieces, expr.X), expr.Y)
		}
	case *ast.CallExpr:
		if c := t.callee(expr); c.text != ignores {
			t.spelled[expr] = true
			return t.spellCall(pieces, &c)
		}
	}
	return append(pieces, piece{text: t.likelyText(expr), expr: expr})
}

// likelyText knows constants, and variables that start out as a template.
func (t *tracer) likelyText(expr ast.Expr) string {
	if text, _ := t.constant(expr); text != "" {
		return text
	}
	if text, _ := t.constant(t.initialValue(expr)); strings.ContainsAny(text, "%:=") {
		return text
	}
	return dsn.Hole
}

// initialValue returns what expr is declared with, if it is a variable of this package.
func (t *tracer) initialValue(expr ast.Expr) ast.Expr {
	name, _ := expr.(*ast.Ident)
	return t.initial[t.Info.Uses[name]]
}

func (t *tracer) spellCall(pieces []piece, c *callee) []piece {
	switch args := c.rest; {
	case c.text == formats:
		return t.spellFormat(pieces, args[0], args[1:])
	case c.text == joins && len(args) == 2:
		return t.spellJoin(pieces, args[0], args[1])
	case c.text == replaces && len(args) >= 3:
		return t.spellReplace(pieces, args[0], args[1], args[2])
	case c.text == replaces && c.receiver != nil:
		template := t.spell(nil, args[0])
		return inHoles(append(pieces, template...), template, c.receiver)
	}
	for _, arg := range c.rest {
		pieces = t.spell(pieces, arg)
	}
	return pieces
}

// spellOperand keeps a string literal in one piece: all of it is meant for its slot, whatever it holds.
func (t *tracer) spellOperand(pieces []piece, expr ast.Expr) []piece {
	if lit, ok := expr.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		return append(pieces, piece{text: t.likelyText(lit), expr: lit})
	}
	return t.spell(pieces, expr)
}

var verb = regexp.MustCompile(`%[-+#.\d]*(?:\[(\d+)\])?[a-zA-Z%]`)

func (t *tracer) spellFormat(pieces []piece, format ast.Expr, args []ast.Expr) []piece {
	next, used := 0, make([]bool, len(args))
	pieces = substitute(pieces, t.spell(nil, format), verb, func(pieces []piece, match piece) []piece {
		if match.text == "%%" {
			return append(pieces, match)
		}
		if _, index, ok := strings.Cut(match.text, "["); ok {
			n, _ := strconv.Atoi(index[:len(index)-len("]s")])
			next = max(n-1, 0)
		}
		if next++; next > len(args) {
			return append(pieces, piece{text: dsn.Hole, expr: spread(t.Info, args)})
		}
		if used[next-1] { // spelling it again would double the text at each level of nesting
			return append(pieces, piece{text: dsn.Hole, expr: args[next-1]})
		}
		used[next-1] = true
		return t.spellOperand(pieces, args[next-1])
	})
	for i, arg := range args {
		if !used[i] { // the format is not known
			pieces = append(pieces, piece{text: dsn.Hole, expr: arg, unplaced: true})
		}
	}
	return pieces
}

// spread returns the slice in Sprintf(format, slice...), or nil.
func spread(info *types.Info, args []ast.Expr) ast.Expr {
	if len(args) == 1 {
		if _, ok := info.TypeOf(args[0]).Underlying().(*types.Slice); ok {
			return args[0]
		}
	}
	return nil
}

func (t *tracer) spellJoin(pieces []piece, list, separator ast.Expr) []piece {
	lit, ok := list.(*ast.CompositeLit)
	if !ok {
		pieces = append(pieces, piece{text: dsn.Hole, expr: list}, piece{text: " "})
		if lit, ok = t.initialValue(list).(*ast.CompositeLit); !ok {
			return pieces
		}
	}
	for i, element := range lit.Elts {
		if i > 0 {
			pieces = append(pieces, piece{text: t.likelyText(separator)})
		}
		pieces = t.spell(pieces, element)
	}
	return pieces
}

func (t *tracer) spellReplace(pieces []piece, text, old, replacement ast.Expr) []piece {
	template := t.spell(nil, text)
	marker, _ := t.constant(old)
	pattern, err := regexp.Compile(regexp.QuoteMeta(marker))
	if marker == "" || err != nil {
		return append(append(pieces, template...), piece{text: dsn.Hole, expr: replacement, unplaced: true})
	}
	pieces = substitute(pieces, template, pattern, func(pieces []piece, _ piece) []piece {
		return append(pieces, piece{text: dsn.Hole, expr: replacement})
	})
	return inHoles(pieces, template, replacement)
}

// inHoles appends a replacement if the template has an unknown part, in which it may be the password.
func inHoles(pieces, template []piece, replacement ast.Expr) []piece {
	if slices.ContainsFunc(template, func(p piece) bool { return p.text == dsn.Hole }) && !slices.ContainsFunc(template, isWrittenOut) {
		return append(pieces, piece{text: dsn.Hole, expr: replacement, unplaced: true})
	}
	return pieces
}

// isWrittenOut reports whether a piece shows where the password goes.
func isWrittenOut(p piece) bool { return len(dsn.Slots(p.text, true)) > 0 }

// substitute appends a template, leaving each match of a pattern to fill.
func substitute(pieces, template []piece, pattern *regexp.Regexp, fill func(pieces []piece, match piece) []piece) []piece {
	for _, p := range template {
		done := 0
		for _, match := range pattern.FindAllStringIndex(p.text, -1) {
			pieces = fill(append(pieces, p.cut(done, match[0])), p.cut(match[0], match[1]))
			done = match[1]
		}
		pieces = append(pieces, p.cut(done, len(p.text)))
	}
	return pieces
}

// append adds to the text that a variable or a builder collects. All of it is read at the end.
func (t *tracer) append(target ast.Expr, pieces []piece) {
	builder := t.value(target)
	if _, begun := t.appended[builder]; !begun {
		t.builders = append(t.builders, builder)
		if initial := t.initialValue(target); initial != nil {
			t.appended[builder] = t.spell(nil, initial)
		}
	}
	t.appended[builder] = append(t.appended[builder], pieces...)
}
