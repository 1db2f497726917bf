package sqltext

import (
	"slices"
	"strconv"
)

// Params are the places in SQL that ask for an argument.
type Params struct {
	Highest      int  // the n of the highest $n
	QuestionMark bool // a ? stands where a value belongs, as other databases' drivers write it
}

// ParamsOf returns what sql asks for. It fails for text that is not SQL, such as
// a prepared statement's name, and where a $n is the parameter of something being defined.
func ParamsOf(sql string) (Params, bool) {
	var params Params
	statements := split(sql)
	for _, s := range statements {
		if s.definesParams() {
			return Params{}, false
		}
		for i, t := range s {
			if t.kind == param {
				n, _ := strconv.Atoi(t.text[1:]) // out of range gives the largest int
				params.Highest = max(params.Highest, n)
			}
			params.QuestionMark = params.QuestionMark || s.isMarker(i)
		}
	}
	return params, len(statements) > 0 && statements[0].isSQL()
}

func (s statement) definesParams() bool {
	return s[0].is("prepare") || s[0].is("create") && s[:min(len(s), 4)].has("function", "procedure") ||
		s[0].is("explain") && s.has("generic_plan")
}

// isSQL tells a statement from a name such as "insert-user" or "select user by id".
func (s statement) isSQL() bool {
	switch command := s.command(); {
	case slices.ContainsFunc(s, func(t token) bool { return t.kind == param || t.kind == text || t.is("?") }):
		return true
	case command.is("truncate", "listen"):
		return len(s) > 1 && s[1].kind != symbol
	case command.is("insert", "merge"):
		return s.at(1).is("into")
	case command.is("delete"):
		return s.at(1).is("from")
	case command.is("update"):
		return s.has("set")
	case command.is("set"):
		return s.has("=", "to")
	case command.is("create", "drop", "alter"):
		return len(s) > 2 && s[1].is("table", "index", "unique", "schema", "database", "view", "role", "user", "extension", "sequence")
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
