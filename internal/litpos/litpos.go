// Package litpos finds where in the source a byte of a literal's value is written.
package litpos

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Of returns the position of a byte of the value. For an offset at or past the end, that is the closing quote's.
func Of(fset *token.FileSet, lit *ast.BasicLit, offset int) token.Pos {
	quote := lit.Value[0]
	if quote == '`' {
		return InRaw(fset, lit.Pos(), lit.Value, min(1+offset, len(lit.Value)-1))
	}
	if quote != '"' && quote != '\'' { // a number
		return lit.Pos() + token.Pos(offset)
	}
	rest := lit.Value[1:]
	for offset > 0 && len(rest) > 1 {
		char, isWide, tail, _ := strconv.UnquoteChar(rest, quote)
		if rest, offset = tail, offset-1; isWide {
			offset -= utf8.RuneLen(char) - 1
		}
	}
	return lit.Pos() + token.Pos(len(lit.Value)-len(rest))
}

// InRaw returns that of a byte of a raw string or a comment. The parser has dropped their carriage returns, so it goes by lines.
func InRaw(fset *token.FileSet, start token.Pos, text string, offset int) token.Pos {
	newline := strings.LastIndexByte(text[:offset], '\n')
	if newline < 0 {
		return start + token.Pos(offset)
	}
	file := fset.File(start)
	line := file.PositionFor(start, false).Line + strings.Count(text[:offset], "\n")
	return file.LineStart(line) + token.Pos(offset-newline-1)
}
