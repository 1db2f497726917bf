package syntax

import (
	"errors"
	"reflect"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// disguises are names as long as the keywords that the parser, unlike PostgreSQL, refuses as names in some places.
// The operators among them can be the name of a result's column.
var disguises = map[string]string{
	"operator": "operat$r", "exclude": "exclud$", "if": "i$", "values": "value$", "recursive": "recursiv$",
	"and": "an$", "or": "o$", "is": "s$", "in": "n$", "at": "a$", "like": "lik$", "ilike": "ilik$",
	"similar": "simila$", "between": "betwee$", "collate": "collat$",
}

var errQuirk = errors.New("it has a form that the parser lacks")

// parseAgain goes past the errors that only the parser sees, by rewriting the text in place. Of two errors, the later is the true one.
func (b *budget) parseAgain(sql string, refusal *Error) ([]*ast.RawStmt, error) {
	original := sql
again:
	for {
		last := sqltext.LastToken(sql[:refusal.At.Start])
		for _, rewritten := range []string{disguise(sql, sqltext.KeywordsAsNames(sql)...), disguise(sql, last), unchain(sql, last, refusal.At)} {
			if rewritten == sql {
				continue
			}
			stmts, err := b.parseOnce(rewritten)
			later, ok := errors.AsType[*Error](err)
			if !ok {
				return undisguise(stmts), err
			}
			if later.At.Start > refusal.At.Start {
				sql, refusal = rewritten, later
				continue again
			}
		}
		if is(sql, last, ")") && is(sql, refusal.At, "in", "not", "like", "ilike", "between", "similar") { // a chain, as in a IN (b) IN (c)
			return nil, errQuirk
		}
		quoted := func(text string) string { return `"` + text[refusal.At.Start:refusal.At.End] + `"` }
		return nil, &Error{refusal.At, strings.Replace(refusal.Message, quoted(sql), quoted(original), 1)}
	}
}

func is(sql string, token sqltext.Span, words ...string) bool {
	return isOneOf(sql[token.Start:token.End], words...)
}

func disguise(sql string, words ...sqltext.Span) string {
	text := []byte(sql)
	for _, word := range words {
		copy(text[word.Start:], disguises[strings.ToLower(sql[word.Start:word.End])])
	}
	return string(text)
}

func undisguise(stmts []*ast.RawStmt) []*ast.RawStmt {
	walk(reflect.ValueOf(stmts), func(part reflect.Value) bool {
		if part.Kind() != reflect.String || !strings.Contains(part.String(), "$") {
			return true
		}
		for word, name := range disguises {
			if part.String() == name {
				part.SetString(word)
			}
		}
		return true
	})
	return stmts
}

// unchain rewrites a test that follows a complete one, as in a IS NULL IS TRUE or a = ANY (b) = c.
// The parser takes the two for operators that do not associate.
func unchain(sql string, last, at sqltext.Span) string {
	switch {
	case is(sql, last, ")") && is(sql, at, "=", "<", ">", "!"):
		return sql[:at.Start] + "#" + sql[at.End:]
	case is(sql, at, "is", "isnull", "notnull") && is(sql, last, "null", "true", "false", "unknown", "isnull", "notnull"):
		first := last
		for range 3 { // the words of IS NOT NULL
			if is(sql, first, "is", "isnull", "notnull") {
				return sql[:first.Start] + strings.Repeat(" ", at.Start-first.Start) + sql[at.Start:]
			}
			first = sqltext.LastToken(sql[:first.Start])
		}
	}
	return sql
}
