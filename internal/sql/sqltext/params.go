package sqltext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Marker is a place in SQL that asks for an argument: $1, @name, or the ? of other databases' drivers.
type Marker struct {
	Span

	Number int    // of a $n
	Name   string // of an @name
}

// IsQuestionMark reports whether the marker is a ?.
func (m Marker) IsQuestionMark() bool { return m.End-m.Start == 1 }

// Markers returns those of sql, in order. A $n that is the parameter of something being defined is none.
func Markers(sql string) (markers []Marker) {
	for _, s := range split(sql) {
		if s.definesParams() {
			continue
		}
		for i, t := range s {
			switch {
			case t.kind == param:
				n, _ := strconv.Atoi(t.text[1:]) // out of range gives the largest int
				markers = append(markers, Marker{Span: Span{t.at, t.end()}, Number: n})
			case s.isNamed(i):
				markers = append(markers, Marker{Span: Span{t.at, s[i+1].end()}, Name: s[i+1].text})
			case s.isMarker(i):
				markers = append(markers, Marker{Span: Span{t.at, t.end()}})
			}
		}
	}
	return markers
}

// isNamed tells @name from an operator before a function or a table's column, and from CockroachDB's table@index.
func (s statement) isNamed(i int) bool {
	return s[i].is("@") && s.at(i+1).kind == word && s.touch(i, i+1) && !isDigit(s[i+1].text[0]) &&
		(!s.at(i+2).is("(", ".", "'") || !s.touch(i+1, i+2)) && !s.isIndexHint(i)
}

func (s statement) isIndexHint(i int) bool {
	return s[i].is("@") && s.at(i-1).kind == word && s.touch(i-1, i) && s.at(i-2).is("from", "join", "update")
}

// touch reports whether no blank lies between two tokens.
func (s statement) touch(i, j int) bool { return s.at(i).end() == s.at(j).at }

// DefinesParams reports whether sql defines something that has parameters of its own.
func DefinesParams(sql string) bool { return slices.ContainsFunc(split(sql), statement.definesParams) }

// TakesParams reports whether sql may be a kind of statement that can have parameters.
func TakesParams(sql string) bool {
	return !slices.Contains([]string{"GRANT", "REVOKE", "ALTER", "DROP", "TRUNCATE", "SET", "LISTEN", "UNLISTEN", "NOTIFY", "LOCK", "VACUUM", "REFRESH", "COMMENT"}, Command(sql))
}

func (s statement) definesParams() bool {
	return s[0].is("prepare") || s[0].is("create") && s[:min(len(s), 4)].has("function", "procedure") ||
		s[0].is("explain") && s.has("generic_plan")
}

// IsSQL tells a statement from the name of a prepared one, such as "insert-user" or "select user by id".
func IsSQL(text string) bool {
	statements := split(text)
	return len(statements) > 0 && statements[0].isSQL()
}

func (s statement) isSQL() bool {
	switch command := s.command(); {
	case slices.ContainsFunc(s, func(t token) bool { return t.kind == param || t.kind == text || t.is("?") }):
		return true
	case command.is("truncate", "listen"):
		return len(s) > 1 && s[1].kind != symbol
	case command.is("insert", "merge"):
		return s.at(1).is("into")
	case command.is("delete"):
		return s.at(1).is("from", "*")
	case command.is("update"):
		return s.has("set")
	case command.is("grant", "revoke"):
		return s.has("on") && s.has("to", "from")
	case command.is("set"):
		return s.has("=", "to")
	case command.is("create", "drop", "alter"):
		return len(s) > 2 && s[1].is("table", "index", "unique", "schema", "database", "view", "role", "user", "extension", "sequence",
			"temp", "temporary", "unlogged", "materialized", "or", "function", "trigger", "type", "publication")
	case command.is("lock", "refresh", "copy"):
		return s.at(1).is("table", "materialized") || s.has("stdin", "stdout")
	case command.is("select", "with", "values", "call", "explain", "notify"):
		return s.has("from", "(", ",") || len(s) == 2 && isDigit(s[1].text[0])
	}
	return false
}

// isMarker tells a ? that stands for a value from jsonb's operators, which follow a value.
func (s statement) isMarker(i int) bool {
	return s[i].is("?") && !s.at(i+1).is("|", "-", "&", "#") && s.at(i-1).is(
		"(", "[", ",", "=", "<", ">", "+", "-", "*", "/", "|",
		"and", "between", "else", "ilike", "in", "like", "limit", "offset", "or", "select", "then", "when")
}

var sqlxColons = regexp.MustCompile(`::::|::|:[A-Za-z_][\w.]*`)

// FromSqlx returns what the server gets of a piece of one of sqlx's named queries, byte for byte, with @name for :name.
// sqlx halves each run of colons, and so breaks a cast. A path to a field becomes a constant.
func FromSqlx(sql string) string {
	return sqlxColons.ReplaceAllStringFunc(sql, func(match string) string {
		switch {
		case match[1] == ':':
			return strings.Repeat(" ", len(match)/2) + match[:len(match)/2]
		case strings.Contains(match, "."):
			return "1" + strings.Repeat(" ", len(match)-1)
		}
		return "@" + match[1:]
	})
}
