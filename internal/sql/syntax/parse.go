// Package syntax parses SQL as PostgreSQL does, also where parts of the text are not known.
// It is the one package that calls the parser, whose tree its importers read.
package syntax

import (
	"errors"
	"fmt"
	"reflect"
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

// Parse returns the statements of sql. Its error is an [*Error], unless the text is past a limit or the parser fails.
func Parse(sql string) ([]*ast.RawStmt, error) {
	switch {
	case len(sql) > maxSize:
		return nil, fmt.Errorf("it is longer than %d KB", maxSize>>10)
	case strings.Count(sql, "(")+strings.Count(sql, "[") > maxDepth && sqltext.Depth(sql) > maxDepth:
		return nil, fmt.Errorf("its brackets nest more than %d deep", maxDepth)
	case !utf8.ValidString(sql):
		sql = strings.ToValidUTF8(sql, "?") // as in a comment that was saved as Latin-1
	}
	stmts, err := parse(sql)
	if err != nil {
		if names := sqltext.KeywordsAsNames(sql); len(names) > 0 {
			return parseDisguised(sql, names, err)
		}
	}
	return stmts, err
}

func parse(sql string) (_ []*ast.RawStmt, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New("the parser failed")
		}
	}()
	tree, err := parser.ParseToTree(sql)
	if refusal, ok := errors.AsType[*parser.Error](err); ok {
		return nil, inSubquery(sql, describe(sql, refusal))
	}
	return tree.GetStmts(), err
}

// inSubquery returns the error in the subquery that another is at the start of. The parser goes back to there when it fails on one.
func inSubquery(sql string, refusal *Error) *Error {
	inside, ok := sqltext.Subquery(sql, refusal.At.Start)
	if !ok {
		return refusal
	}
	_, err := parse(strings.Repeat(" ", inside.Start) + sql[inside.Start:inside.End])
	inner, ok := errors.AsType[*Error](err)
	if ok && inner.At.Start == inside.End && inside.End < len(sql) {
		return &Error{sqltext.Span{Start: inside.End, End: inside.End + 1}, `syntax error at ")"`}
	}
	if ok {
		return inner
	}
	return refusal
}

func describe(sql string, refusal *parser.Error) *Error {
	at := sqltext.TokenAt(sql, byteOffset(sql, refusal.Cursorpos-1))
	message, _, isNear := strings.Cut(refusal.Message, " at or near ")
	switch near := sql[at.Start:at.End]; {
	case !isNear:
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

// disguises are names as long as the keywords that the parser, unlike PostgreSQL, refuses as names.
var disguises = map[string]string{"operator": "operat$r", "exclude": "exclud$", "if": "i$"}

// parseDisguised tries again with those words as names. Of two errors, the later is the true one.
func parseDisguised(sql string, names []sqltext.Span, first error) ([]*ast.RawStmt, error) {
	text := []byte(sql)
	for _, name := range names {
		copy(text[name.Start:], disguises[strings.ToLower(sql[name.Start:name.End])])
	}
	stmts, err := parse(string(text))
	if refusal, ok := errors.AsType[*Error](err); ok {
		if earlier, ok := errors.AsType[*Error](first); !ok || earlier.At.Start >= refusal.At.Start {
			return nil, first
		}
	}
	walk(reflect.ValueOf(stmts), func(part reflect.Value) bool {
		for word, disguise := range disguises {
			if part.Kind() == reflect.String && part.String() == disguise {
				part.SetString(word)
			}
		}
		return true
	})
	return stmts, err
}
