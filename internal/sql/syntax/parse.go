// Package syntax parses SQL as PostgreSQL does, also where parts of the text are not known.
// It is the one package that calls the parser, whose tree its importers read.
package syntax

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sqlc-dev/oliphant/ast"
	"github.com/sqlc-dev/oliphant/parser"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// The limits of one statement. The parser's time grows faster than the depth.
const (
	maxSize  = 256 << 10
	maxDepth = 64
)

// An Error is PostgreSQL's refusal of a text. It quotes no string, which may be a password.
type Error struct {
	At      sqltext.Span // empty at the end of the text
	Message string
}

func (e *Error) Error() string { return e.Message }

// parse returns the statements of sql. Its error is an [*Error], unless the text is past a limit or the parser fails.
func (b *budget) parse(sql string) ([]*ast.RawStmt, error) {
	switch {
	case len(sql) > maxSize:
		return nil, fmt.Errorf("it is longer than %d KB", maxSize>>10)
	case strings.Count(sql, "(")+strings.Count(sql, "[") > maxDepth && sqltext.Depth(sql) > maxDepth:
		return nil, fmt.Errorf("its brackets nest more than %d deep", maxDepth)
	case !utf8.ValidString(sql):
		sql = withValidBytes(sql)
	}
	stmts, err := b.parseOnce(sql)
	if refusal, ok := errors.AsType[*Error](err); ok {
		return b.parseAgain(sql, refusal)
	}
	return stmts, err
}

// withValidBytes replaces each byte that is not UTF-8, as in a comment that was saved as Latin-1. Offsets stay as they are.
func withValidBytes(sql string) string {
	valid := []byte(sql)
	for at, r := range sql {
		if r == utf8.RuneError && !strings.HasPrefix(sql[at:], string(utf8.RuneError)) {
			valid[at] = '_'
		}
	}
	return string(valid)
}

func (b *budget) parseOnce(sql string) (_ []*ast.RawStmt, err error) {
	if err := b.spend(sql); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New("the parser failed")
		}
	}()
	tree, err := parser.ParseToTree(sql)
	if refusal, ok := errors.AsType[*parser.Error](err); ok {
		return nil, b.inSubquery(sql, describe(sql, refusal))
	}
	return tree.GetStmts(), err
}

// inSubquery returns the error in the subquery that another is at the start of. The parser goes back to there when it fails on one.
func (b *budget) inSubquery(sql string, refusal *Error) error {
	inside, ok := sqltext.Subquery(sql, refusal.At.Start)
	if !ok {
		return refusal
	}
	_, err := b.parseOnce(strings.Repeat(" ", inside.Start) + sql[inside.Start:inside.End])
	inner, ok := errors.AsType[*Error](err)
	if ok && inner.At.Start == inside.End && inside.End < len(sql) {
		return &Error{sqltext.Span{Start: inside.End, End: inside.End + 1}, `syntax error at ")"`}
	}
	if err != nil {
		return err
	}
	return refusal
}

func describe(sql string, refusal *parser.Error) *Error {
	at := sqltext.TokenAt(sql, byteOffset(sql, refusal.Cursorpos-1))
	message, _, isNear := strings.Cut(refusal.Message, " at or near ")
	switch near := sql[at.Start:at.End]; {
	case !isNear, len(sqltext.Passwords(sql)) > 0:
	case strings.Contains(near, "'") || strings.Count(near, "$") > 1:
		message += " at a string"
	case strings.HasPrefix(message, "syntax error") || strings.HasPrefix(message, "trailing junk"):
		message += fmt.Sprintf(" at %.40q", strings.Trim(near, `"`))
	}
	return &Error{at, message}
}

func byteOffset(text string, chars int) int {
	for offset := range text {
		if chars <= 0 {
			return offset
		}
		chars--
	}
	return len(text)
}
