package sqltext

import "strings"

// Statements returns those of a script, without their semicolons.
func Statements(script string) (spans []Span) {
	for i, t := range numbered(script) { // it may be megabytes of data, whose tokens are not worth keeping
		if i == len(spans) {
			spans = append(spans, Span{Start: t.at})
		}
		spans[i].End = t.end()
	}
	return spans
}

// ClientCommands returns what a script has for psql and not for the server: backslash commands, and the data of a COPY.
func ClientCommands(script string) (spans []Span) {
	isCopy := false
	var previous token
	for at := 0; at < len(script); {
		t := next(script[at:])
		end := at + len(t.text)
		switch {
		case t.is(`\`):
			end = endOf(script, at, "\n")
			spans = append(spans, Span{at, end})
		case t.is("stdin") && previous.is("from"):
			isCopy = true
		case t.is(";") && isCopy:
			isCopy, end = false, endOf(script, at, "\n\\.")
			spans = append(spans, Span{at + 1, end})
		}
		if at = end; t.kind != blank {
			previous = t
		}
	}
	return spans
}

// endOf returns the end of the next mark, or else of the script.
func endOf(script string, from int, mark string) int {
	_, rest, _ := strings.Cut(script[from:], mark)
	return len(script) - len(rest)
}

// A Nested is DDL inside a block of PL/pgSQL.
type Nested struct {
	// Pieces is the statement; or the strings that EXECUTE joins, with something unknown between each two.
	Pieces []string
}

// NestedDDL returns the CREATE, ALTER and DROP statements in the body of a DO block or a function.
func NestedDDL(body string) (found []Nested) {
	for _, s := range split(body) {
		for i, t := range s {
			if t.is("create", "alter", "drop") && (i == 0 || s[i-1].is("begin", "then", "else", "loop")) {
				found = append(found, Nested{[]string{body[t.at:s[len(s)-1].end()]}})
				break
			}
			if t.kind == text && IsDDL(t.content()) {
				found = append(found, Nested{s[i:].joined()})
				break
			}
		}
	}
	return found
}

// joined returns the strings of a chain of ||.
func (s statement) joined() (pieces []string) {
	for i, t := range s {
		if i == 0 || t.kind == text && s[i-1].is("|") {
			pieces = append(pieces, t.content())
		}
	}
	if len(s) > 1 && s.has("|") && s[len(s)-1].kind != text {
		pieces = append(pieces, "")
	}
	return pieces
}

// content returns what lies between a string's quotes.
func (t token) content() string {
	if tag, rest, ok := strings.Cut(strings.TrimPrefix(t.text, "$"), "$"); ok && t.text[0] == '$' {
		return strings.TrimSuffix(rest, "$"+tag+"$")
	}
	_, rest, _ := strings.Cut(t.text, "'")
	return strings.ReplaceAll(strings.TrimSuffix(rest, "'"), "''", "'")
}

// IsDDL reports whether sql starts with CREATE, ALTER or DROP.
func IsDDL(sql string) bool {
	command := Command(sql)
	return command == "CREATE" || command == "ALTER" || command == "DROP"
}

// Names returns the words and quoted names of sql as PostgreSQL folds them.
func Names(sql string) (names []string) {
	for t := range tokens(sql) {
		switch t.kind {
		case word:
			names = append(names, strings.ToLower(t.text))
		case name:
			names = append(names, strings.Trim(t.text, `"`))
		default:
		}
	}
	return names
}
