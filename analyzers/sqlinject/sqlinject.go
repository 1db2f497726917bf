// Package sqlinject reports text from outside the program that becomes part of a statement.
package sqlinject

import (
	_ "embed"
	"go/ast"
	"go/token"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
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
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	c := &checker{pass: pass, consoles: map[moduleview.CallID]bool{}, blamed: map[*queries.Query]bool{}}
	for _, c.query = range slices.Backward(queries.Of(pass).Queries) { // callers first
		if !pass.InTest(c.query.Call.Pos()) {
			pass.Visit(c.query.Call.Parent(), func() { c.walk(c.query.Expanded, "") })
		}
	}
}

type checker struct {
	pass     *rule.Pass
	query    *queries.Query
	blamed   map[*queries.Query]bool    // those for whose parameters a caller has been reported
	consoles map[moduleview.CallID]bool // the requests that have been found to give a whole statement
}

// walk checks the holes of a text that follows another, and returns the two together. What follows a choice follows its first option.
func (c *checker) walk(text symbolic.Text, before string) string {
	for _, part := range text {
		switch part.Kind {
		case symbolic.Constant:
			before += part.Constant
		case symbolic.Hole, symbolic.Parameter:
			before += "x"
			c.checkHole(part, sqltext.Quotings(before, []int{len(before) - 1})[0])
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

// checkHole leaves a wrapper's parameter to its callers, and a callee's holes to the callee.
func (c *checker) checkHole(hole *symbolic.Part, quoting sqltext.Quoting) {
	isQuoted := quoting == sqltext.InString
	if hole.Settled || hole.Kind == symbolic.Parameter && !isQuoted && (c.query.IsWrapper() || c.blamed[c.query]) {
		return
	}
	pkg := queries.Of(c.pass)
	from := pkg.View.Provenance(hole.From)
	var finding rule.Finding
	switch {
	case len(c.query.Expanded) == 1 && c.consoles[from.Request]:
	case from.Request != 0:
		c.consoles[from.Request] = c.consoles[from.Request] || len(c.query.Expanded) == 1
		finding = c.at(hole, "text from a request becomes part of the statement, so a client can run SQL of its choice; "+advice[isQuoted])
		if read := pkg.View.Call(from.Request); read.At.IsValid() {
			finding.Steps = []rule.Step{queries.StepAt(c.pass, read.At, read.Caller+" reads the request")}
		}
	case isQuoted && from.Unknown && !from.Escaped:
		finding = c.at(hole, "a string is put between SQL quotes as it is, so a quote in it breaks the statement or changes it; "+advice[isQuoted])
	}
	if c.pass.Report(finding); finding.At != nil {
		c.blame(c.query.Inner)
	}
}

func (c *checker) blame(callees []*queries.Query) {
	for _, q := range callees {
		c.blamed[q] = true
		c.blame(q.Inner)
	}
}

// advice is by whether the text is a value between quotes.
var advice = map[bool]string{
	true:  "pass it as an argument",
	false: "pass a value as an argument, and choose a name from constants",
}

// at returns a finding where a hole is joined to its text.
func (c *checker) at(hole *symbolic.Part, message string) rule.Finding {
	finding := rule.Finding{At: c.pass.CalleeName(c.query.Call), Message: message, Covered: []token.Pos{c.query.Call.Pos()}}
	if user := queries.Of(c.pass).Parts[hole].User; user != nil {
		switch joined := c.pass.Syntax(user).(type) {
		case *ast.CallExpr:
			finding.At = c.pass.CalleeName(user)
		case *ast.BinaryExpr, *ast.Ident: // += is at its variable
			finding.At = joined
		}
	}
	return finding
}
