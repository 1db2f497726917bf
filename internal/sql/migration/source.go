package migration

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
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
	unordered := unorderedIn(g.paths)
	for _, path := range g.paths {
		text, err := t.text(path)
		script := scriptOf(path, text)
		if err != nil { // it may change any table of the others
			script.Refusal = err.Error()
			source.add(script, false)
		} else if hasDDL(string(script.Text)) {
			script.Uncertain = script.Uncertain || unordered[path]
			source.add(script, g.unordered)
		}
	}
	if relative, _ := filepath.Rel(t.root, g.name); g.engine != "" && g.engine != postgres || g.engine == "" && otherEngine.MatchString(relative) {
		source.Refusal = "it is for another database"
	}
	return source
}

// text returns a file's content, whichever of Unicode's encodings it is marked with.
func (t *Tree) text(path string) (string, error) {
	file := t.Read(path)
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Content)
	switch {
	case file.Err != nil || err != nil:
		return "", cmp.Or(file.Err, err)
	case bytes.Contains(text, []byte{0}):
		return "", errors.New("it has NUL bytes; save it as UTF-8")
	case !bytes.Contains(text, []byte("\n")):
		return strings.ReplaceAll(string(text), "\r", "\n"), nil
	}
	return string(text), nil
}

var (
	ddl  = regexp.MustCompile(`^(create|alter|drop)[\s\pZ]+(\w+[\s\pZ]+){0,3}(table|view|type|domain|index|trigger|rule|function|procedure|schema)\b`)
	call = regexp.MustCompile(`^(select|call|perform)\s+[\w.]+\s*\(`)
)

// hasDDL reports whether a text may change a schema. It may be megabytes of data, which is slow to match as a whole.
func hasDDL(text string) bool {
	text = strings.ToLower(text)
	for _, word := range []string{"create", "alter", "drop", "select", "call", "perform"} {
		for _, rest, found := strings.Cut(text, word); found; _, rest, found = strings.Cut(rest, word) {
			if from := text[len(text)-len(rest)-len(word):]; ddl.MatchString(from) || call.MatchString(from) {
				return true
			}
		}
	}
	return false
}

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
