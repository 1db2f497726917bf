package syntax

import (
	"errors"
	"reflect"
	"slices"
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

// maxRewrites bounds the parses of one text.
const maxRewrites = 8

var errQuirk = errors.New("it has a form that the parser lacks")

// parseAgain goes past the errors that only the parser sees, by rewriting the text in place. Of two errors, the later is the true one.
func parseAgain(sql string, refusal *Error) ([]*ast.RawStmt, error) {
	original := sql
again:
	for range maxRewrites {
		last := sqltext.LastToken(sql[:refusal.At.Start])
		for _, rewritten := range []string{disguise(sql, sqltext.KeywordsAsNames(sql)...), disguise(sql, last), unchain(sql, last, refusal.At)} {
			if rewritten == sql {
				continue
			}
			stmts, err := parse(rewritten)
			later, ok := errors.AsType[*Error](err)
			if !ok {
				return undisguise(stmts), err
			}
			if later.At.Start > refusal.At.Start {
				sql, refusal = rewritten, later
				continue again
			}
		}
		if sql[last.Start:last.End] == ")" && isOneOf(sql, refusal.At, "in not like ilike between similar") { // a chain, as in a IN (b) IN (c)
			break
		}
		quoted := func(text string) string { return `"` + text[refusal.At.Start:refusal.At.End] + `"` }
		return nil, &Error{refusal.At, strings.Replace(refusal.Message, quoted(sql), quoted(original), 1)}
	}
	return nil, errQuirk
}

func isOneOf(sql string, token sqltext.Span, words string) bool {
	return slices.Contains(strings.Fields(words), strings.ToLower(sql[token.Start:token.End]))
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
	case isOneOf(sql, last, ")") && isOneOf(sql, at, "= < > !"):
		return sql[:at.Start] + "#" + sql[at.End:]
	case isOneOf(sql, at, "is isnull notnull") && isOneOf(sql, last, "null true false unknown isnull notnull"):
		first := last
		for range 3 { // the words of IS NOT NULL
			if isOneOf(sql, first, "is isnull notnull") {
				return sql[:first.Start] + strings.Repeat(" ", at.Start-first.Start) + sql[at.Start:]
			}
			first = sqltext.LastToken(sql[:first.Start])
		}
	}
	return sql
}
