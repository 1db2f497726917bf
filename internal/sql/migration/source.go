package migration

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Source is the scripts of one schema, in order.
type Source struct {
	Name    string // a path or a pattern
	Scripts []replay.Script
	Refusal string // why they are not to be replayed
	Dialect sqltext.Dialect
}

// Sources returns those that a selection names, or else all that hold DDL. It fails for a name that matches no file.
func (t *Tree) Sources(selection Selection) (sources []Source, err error) {
	for _, pattern := range selection.Paths {
		if len(t.named(pattern)) == 0 {
			return nil, fmt.Errorf("the schema setting names %s, where there is no SQL file", pattern)
		}
	}
	for _, g := range t.groups(selection) {
		if source := t.sourceOf(g); len(source.Scripts) > 0 {
			sources = append(sources, source)
		}
	}
	return sources, nil
}

// otherEngine matches the directory of another database's schema, which need show no sign of that.
var otherEngine = regexp.MustCompile(`(?i)(^|[^a-z])(mysql|mariadb|sqlite|mssql|sqlserver|oracle|clickhouse)([^a-z]|$)`)

func (t *Tree) sourceOf(g group) Source {
	source := Source{Name: g.name}
	for _, path := range withoutDown(g.paths) {
		text, err := t.Text(path)
		script := scriptOf(path, text)
		if err != nil {
			script.Refusal = err.Error()
		}
		if err != nil || HasDDL(string(script.Text)) {
			source.add(script, g.unordered)
		}
	}
	if relative, _ := filepath.Rel(t.root, g.name); g.engine != "" && g.engine != "postgresql" || g.engine == "" && otherEngine.MatchString(relative) {
		source.Refusal = "it is for another database"
	}
	return source
}

// Text returns a file's content, whichever of Unicode's encodings it was saved in.
func (t *Tree) Text(path string) (string, error) {
	file := t.Read(path)
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Content)
	return string(text), cmp.Or(file.Err, err)
}

var ddl = regexp.MustCompile(`(?i)\b(create|alter|drop)\s+(\w+\s+){0,3}(table|view|type|domain|index|trigger|rule|function|procedure|schema)\b|\b(select|call)\s+[\w.]+\(`)

// HasDDL reports whether a text may change a schema.
func HasDDL(text string) bool { return ddl.MatchString(text) }

// dialectOf goes by the tables, as data may hold anything.
func dialectOf(script replay.Script) sqltext.Dialect {
	for _, span := range sqltext.Statements(string(script.Text)) {
		if statement := string(script.Text[span.Start:span.End]); sqltext.IsDDL(statement) {
			if dialect := sqltext.DialectOf(statement); dialect.SpeaksToPgx() || dialect != "" && slices.Contains(sqltext.Names(statement[:min(len(statement), 20)]), "table") {
				return dialect
			}
		}
	}
	return ""
}

var (
	// section matches the marks of goose, sql-migrate, dbmate, tern, MyBatis and their like.
	section = regexp.MustCompile(`(?i)^--+\s*(?:(?:\+\s*\w*\s*|migrate:\s*)(up|down)\b|(up|down)(?: migration)?[\s-]*$|create above / (drop) below|//@(undo))`)
	// action matches what Go's templates, Flyway and the shell fill in, and psql's variables.
	action = regexp.MustCompile(`(?s)\{\{-?\s*(?:/\*.*?\*/|[.$a-zA-Z][^{}]*)\s*-?\}\}|\$\{[\w:.-]+\}|[\s(]:(?:[a-zA-Z_]\w*|"\w+"|'\w+')`)
	// condition matches the start of an action that decides whether text is there.
	condition = regexp.MustCompile(`\{\{-?\s*(if|range|with)\b|(?m)^\\if\b`)
)

// scriptOf returns what a file has the server run on the way up. Its lines stay where they are.
func scriptOf(path, text string) replay.Script {
	var up strings.Builder
	isDown := false
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "--") {
			if mark := section.FindStringSubmatch(trimmed); mark != nil {
				isDown = !strings.EqualFold(mark[1]+mark[2], "up")
			}
		}
		if isDown {
			line = blank(line)
		}
		up.WriteString(line)
	}
	script := replay.Script{Start: schema.Place{File: path, Line: 1, Column: 1}}
	if text = up.String(); strings.Contains(text, `\`) || strings.Contains(text, "{{") {
		script.Uncertain = condition.MatchString(text)
		served := []byte(text)
		for _, span := range sqltext.ClientCommands(text) {
			copy(served[span.Start:], blank(text[span.Start:span.End]))
		}
		text = string(served)
	}
	if strings.Contains(text, "{") || strings.Contains(text, " :") {
		text = action.ReplaceAllStringFunc(text, func(match string) string {
			before := match[:strings.IndexAny(match, "{$:")]
			return before + syntax.TextHole + strings.Repeat("\n", strings.Count(match[len(before):], "\n"))
		})
	}
	script.Text = syntax.Template(text)
	return script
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

// FromGo returns the source that the strings of the Go package in a directory make.
func FromGo(dir string, scripts []replay.Script) Source {
	source := Source{Name: filepath.Join(dir, "*.go")}
	for _, script := range scripts {
		source.add(script, true)
	}
	return source
}

// add leaves out a script of another dialect: alone if it stands alone, and else with all the others.
func (s *Source) add(script replay.Script, unordered bool) {
	switch dialect := dialectOf(script); {
	case dialect.SpeaksToPgx():
		s.Dialect = dialect
	case dialect != "":
		script.Refusal = "it is written for " + string(dialect)
	}
	if script.Refusal != "" && !unordered {
		s.Refusal = cmp.Or(s.Refusal, filepath.Base(script.Start.File)+": "+script.Refusal)
	}
	script.Uncertain = script.Uncertain || unordered
	s.Scripts = append(s.Scripts, script)
}

// tableDDL is stricter than [HasDDL], for prose such as "create table: %w" is common in Go.
var tableDDL = regexp.MustCompile(`(?is)\b(create\s+(\w+\s+){0,2}table\s+(if\s+not\s+exists\s+)?[^\s(:]+\s*(\(\s*\S+\s+\w|as\b|partition\b)|` +
	`alter\s+table\s+(if\s+exists\s+|only\s+)*[^\s:]+\s+(add|drop|rename|alter|set|attach)\b|create\s+(\w+\s+){0,3}view\s+(if\s+not\s+exists\s+)?\S+\s+(as\b|\()|` +
	`create\s+unique\s+index\s.*\son\s|create\s+(type|domain)\s+\S+\s+as\s|create\s+(\w+\s+){0,3}trigger\s.*\sexecute\s)`)

// IsScript reports whether a string in Go is DDL that bears on a table.
func IsScript(text string) bool {
	return (strings.Contains(text, "CREATE") || strings.Contains(text, "ALTER") || strings.Contains(text, "create ") || strings.Contains(text, "alter ")) && tableDDL.MatchString(text)
}

// InString returns the script in a string that starts at a place, and may be a format.
func InString(at schema.Place, text string) replay.Script {
	script := scriptOf(at.File, string(replay.Format(text)))
	script.Start = at
	return script
}
