package migration

import (
	"regexp"
	"strings"

	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

var (
	// section matches the marks of goose, sql-migrate, dbmate, tern, MyBatis and their like.
	section = regexp.MustCompile(`(?i)^--+\s*(?:(?:\+\s*(?:goose|migrate)\s*|\+\w+\s+|migrate:\s*)(up|down)\b|create above / (drop) below|//@(undo))`)
	// heading matches a comment that is such a mark if it lies between statements.
	heading = regexp.MustCompile(`(?i)^--+[\s+]*(up|down)(?: migration)?[\s-]*$`)
	// action matches what Go's templates, Flyway and the shell fill in, and psql's variables.
	action = regexp.MustCompile(`(?s)^(?:\{\{-?\s*(?:/\*.*?\*/|[.$a-zA-Z][^{}]*)\s*-?\}\}|\$\{[\w:.-]+\}|:(?:[a-zA-Z_]\w*|"\w+"|'\w+'))`)
	// condition matches an action or a command of psql that decides whether text is there.
	condition = regexp.MustCompile(`^(\{\{-?\s*(if|range|with)|\\if)\b`)
)

// scriptOf returns what a file has the server run on the way up. Its lines stay where they are.
func scriptOf(path, text string) replay.Script {
	text, skipsCommands := served(upward(text))
	template, skipsText := withHoles(text)
	return replay.Script{Start: schema.Place{File: path, Line: 1, Column: 1}, Text: template, Uncertain: skipsCommands || skipsText}
}

// withHoles replaces each action. It tries only where one may start, as a file may be megabytes of data.
func withHoles(text string) (_ syntax.Template, hasCondition bool) {
	var out strings.Builder
	from := 0
	for at := range len(text) {
		if c := text[at]; at < from || c != '{' && c != '$' && (c != ':' || at == 0 || !strings.ContainsAny(text[at-1:at], " \t\n(")) {
			continue
		}
		if match := action.FindString(text[at:]); match != "" {
			out.WriteString(text[from:at] + syntax.TextHole + strings.Repeat("\n", strings.Count(match, "\n")))
			from, hasCondition = at+len(match), hasCondition || condition.MatchString(match)
		}
	}
	return syntax.Template(out.String() + text[from:]), hasCondition
}

// upward blanks the sections that undo a migration.
func upward(text string) string {
	var up strings.Builder
	isDown, inStatement := false, false
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "--") {
			mark := section.FindStringSubmatch(trimmed)
			if mark == nil && (isDown || !inStatement) {
				mark = heading.FindStringSubmatch(trimmed)
			}
			if mark != nil {
				isDown = !strings.EqualFold(mark[1], "up")
			}
		} else if code, _, _ := strings.Cut(trimmed, "--"); code != "" {
			inStatement = strings.HasSuffix(code, "(") || strings.HasSuffix(strings.TrimSpace(code), ",")
		}
		if isDown {
			line = blank(line)
		}
		up.WriteString(line)
	}
	return up.String()
}

// served blanks what is for psql. Its \g and \gexec end a statement.
func served(text string) (_ string, hasCondition bool) {
	if !strings.Contains(text, `\`) {
		return text, false
	}
	rest := []byte(text)
	for _, span := range sqltext.ClientCommands(text) {
		command := text[span.Start:span.End]
		hasCondition = hasCondition || condition.MatchString(command)
		if copy(rest[span.Start:], blank(command)); strings.HasPrefix(command, `\g`) {
			rest[span.Start] = ';'
		}
	}
	return string(rest), hasCondition
}

// blank returns as many bytes as text has, all spaces but for its line breaks.
func blank(text string) string {
	spaces := []byte(text)
	for i, c := range spaces {
		if c != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

// tableDDL is stricter than [hasDDL], for prose such as "create table: %w" is common in Go.
var tableDDL = regexp.MustCompile(`(?is)\b(create\s+(\w+\s+){0,2}table\s+(if\s+not\s+exists\s+)?[^\s(:]+\s*(\(\s*\S+\s+\w|as\b|partition\b)|` +
	`alter\s+table\s+(if\s+exists\s+|only\s+)*[^\s:]+\s+(add|drop|rename|alter|set|attach)\b|create\s+(\w+\s+){0,3}view\s+(if\s+not\s+exists\s+)?\S+\s+(as\b|\()|` +
	`create\s+unique\s+index\s.*\son\s|create\s+(type|domain)\s+\S+\s+as\s|create\s+(\w+\s+){0,3}trigger\s.*\sexecute\s)`)

// IsScript reports whether a string in Go is DDL that bears on a table.
func IsScript(text string) bool {
	folded := strings.ToLower(text)
	return (strings.Contains(folded, "create") || strings.Contains(folded, "alter")) && tableDDL.MatchString(text)
}

// InString returns the script in a string that starts at a place, and may be a format.
func InString(at schema.Place, text string) replay.Script {
	script := scriptOf(at.File, string(replay.Format(text)))
	script.Start = at
	return script
}
