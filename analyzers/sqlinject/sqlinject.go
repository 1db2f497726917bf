// Package sqlinject reports text from outside the program that becomes part of a statement.
package sqlinject

import (
	_ "embed"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/provenance"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

//go:embed page.md
var page string

// Rule is the sqlinject rule.
var Rule = rule.Define(rule.Rule{
	Name:     "sqlinject",
	Group:    rule.Bug,
	Page:     page,
	Requires: append(slices.Clip(queries.Requires), provenance.Analyzer),
	Check:    check,
})

func check(pass *rule.Pass) {
	c := &checker{
		pass: pass, pkg: queries.Of(pass),
		blamed: map[*queries.Query]bool{}, consoles: map[moduleview.CallID]bool{}, steps: map[moduleview.CallID]rule.Step{},
	}
	for _, c.query = range slices.Backward(c.pkg.Queries) { // callers first
		if !pass.InTest(c.query.Call.Pos()) {
			pass.Visit(c.query.Call.Parent(), func() { c.walk(c.query.Expanded, "") })
		}
	}
	if len(c.pkg.Queries) > 0 {
		wiring.NoteFailure(c.pkg.View, &pass.Gaps, pass.Files[0].Package)
	}
}

type checker struct {
	pass     *rule.Pass
	pkg      *queries.Package
	query    *queries.Query
	blamed   map[*queries.Query]bool    // those for whose parameters a caller has been reported
	consoles map[moduleview.CallID]bool // the requests that have been found to give a whole statement
	steps    map[moduleview.CallID]rule.Step
}

// walk checks the holes of a text that follows another, and returns the two together. What follows a choice follows its first option.
func (c *checker) walk(text symbolic.Text, before string) string {
	for _, part := range text {
		switch part.Kind {
		case symbolic.Constant:
			before += part.Constant
		case symbolic.Hole, symbolic.Parameter:
			before += "x"
			c.checkHole(part, before)
		case symbolic.Number:
			before += "0"
		default:
			after := before
			for _, option := range slices.Backward(part.Options) {
				after = c.walk(option, before)
			}
			before = after
		}
	}
	return before
}

// checkHole takes the text that ends with a hole. It leaves a wrapper's parameter to its callers, and a callee's holes to the callee.
func (c *checker) checkHole(hole *symbolic.Part, text string) {
	if hole.Settled {
		return
	}
	from, way := c.pkg.View.Provenance(hole.From)
	if from.Request == 0 && (!from.Unknown || from.Escaped) {
		return
	}
	isQuoted := sqltext.Quotings(text, []int{len(text) - 1})[0] == sqltext.InString
	switch {
	case hole.Kind == symbolic.Parameter && !isQuoted && (c.query.IsWrapper() || c.blamed[c.query]):
	case from.Request == 0:
		if isQuoted {
			c.report(hole, "%s is put between SQL quotes as it is, so a quote in it breaks the statement or changes it; "+advice(text, isQuoted), nil)
		}
	case len(c.query.Expanded) > 1 || c.query.Expanded[0] != hole:
		c.report(hole, "%s from a request becomes part of the statement, so a client can run SQL of its choice; "+advice(text, isQuoted), append(way, from.Request))
	case !c.consoles[from.Request]:
		c.consoles[from.Request] = true
		c.report(hole, "%s from a request becomes the statement, or part of it, so a client can run SQL of its choice; "+advice(text, isQuoted), append(way, from.Request))
	}
}

func (c *checker) blame(callees []*queries.Query) {
	for _, q := range callees {
		if !c.blamed[q] {
			c.blamed[q] = true
			c.blame(q.Inner)
		}
	}
}

// utilities are the commands in which PostgreSQL takes no arguments.
var utilities = []string{"ALTER", "COMMENT", "COPY", "CREATE", "DO", "DROP", "GRANT", "LISTEN", "REVOKE", "TRUNCATE"}

func advice(text string, isQuoted bool) string {
	command := sqltext.Command(text)
	switch {
	case command == "SET":
		return "call set_config with arguments"
	case command == "NOTIFY":
		return "call pg_notify with arguments"
	case slices.Contains(utilities, command) && isQuoted:
		return command + " takes no arguments, so escape it with PgConn.EscapeString"
	case slices.Contains(utilities, command):
		return "quote a name with pgx.Identifier"
	case isQuoted:
		return "pass it as an argument"
	}
	return "pass a value as an argument, and choose a name from constants"
}
