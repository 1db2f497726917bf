package replay

import (
	"regexp"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

func bodyOf(options []*ast.Node) string {
	for _, node := range options {
		if option := node.GetDefElem(); option.GetDefname() == "as" {
			return strings.Join(syntax.Names(append(option.Arg.GetList().GetItems(), option.Arg)), "")
		}
	}
	return ""
}

var verb = regexp.MustCompile(`%(\d+\$|\[\d+\])?[a-zA-Z]`)

// Format returns a format of PostgreSQL's or of Go's with a hole for each verb.
func Format(text string) syntax.Template {
	return syntax.Template(verb.ReplaceAllString(text, syntax.TextHole))
}

// runBlock replays the DDL in PL/pgSQL, whose conditions are not followed, or in the strings of a query.
func (r *replayer) runBlock(body string) {
	outer := r.uncertain
	r.uncertain = true
	r.callRoutines(body)
	for _, nested := range sqltext.NestedDDL(body) {
		r.run(string(Format(strings.Join(nested.Pieces, syntax.TextHole))))
	}
	r.uncertain = outer
}

func (r *replayer) defineRoutine(name, body string) {
	r.Functions[name] = true
	if len(sqltext.NestedDDL(body)) > 0 {
		r.routines[name], r.Partial = body, true // the program may call it
	}
}

// callRoutines runs those that a text names.
func (r *replayer) callRoutines(text string) {
	for _, name := range sqltext.Names(text) {
		if body, ok := r.routines[name]; ok && !r.called[name] {
			r.called[name] = true
			r.runBlock(body)
		}
		if name == "addgeometrycolumn" { // PostGIS's, which takes the table's name as a string
			r.skip("alter table "+strings.ReplaceAll(text, "'", " "), "AddGeometryColumn is not followed")
		}
	}
}
