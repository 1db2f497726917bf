// Package sqlsyntax reports SQL that PostgreSQL refuses under any schema.
package sqlsyntax

import (
	_ "embed"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/nearest"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

//go:embed page.md
var page string

// Rule is the sqlsyntax rule.
var Rule = rule.Define(rule.Rule{
	Name:     "sqlsyntax",
	Group:    rule.Bug,
	Page:     page,
	Requires: queries.Requires,
	Check:    check,
})

func check(pass *rule.Pass) {
	queries.Report(pass, func(q *queries.Query) (findings []rule.Finding) {
		for _, fault := range q.Faults(func(form *queries.Form) []resolve.Fault { return faultsOf(q, form) }) {
			findings = append(findings, q.AtFault(pass, fault, "PostgreSQL refuses the statement: "+fault.Message))
		}
		return findings[:min(len(findings), 1)] // the others may follow from the first
	})
}

func faultsOf(q *queries.Query, form *queries.Form) (faults []resolve.Fault) {
	if sql, isMarked := strings.CutPrefix(form.Text, "\uFEFF"); isMarked && sqltext.IsSQL(sql) {
		return []resolve.Fault{{Message: "it starts with a byte-order mark; save the file as plain UTF-8"}}
	}
	if at := sqltext.Backtick(form.Text); at >= 0 && at < form.OpenFrom && form.IsSQL {
		return []resolve.Fault{{At: at, Message: "a name is quoted with backticks; use double quotes"}}
	}
	if refusal, ok := errors.AsType[*syntax.Error](form.Err); ok && form.IsSQL && isMistake(q, form, refusal) {
		if q.Text.Is(symbolic.Named) && strings.HasPrefix(form.Text[refusal.At.Start:], ":") {
			return []resolve.Fault{{At: refusal.At.Start, Message: "sqlx turns :: into : in a named query; use CAST"}}
		}
		return []resolve.Fault{{At: min(refusal.At.Start, sqltext.LastToken(form.Text).Start), Message: refusal.Message}}
	}
	for _, result := range form.Results[:min(len(form.Results), 1)] {
		for _, fault := range result.Faults {
			if fault.Kind == resolve.Malformed || fault.Kind == resolve.NotPrepared && isPrepared(q) {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// isPrepared reports whether the server is given the arguments apart from the text.
func isPrepared(q *queries.Query) bool {
	return q.Args != nil && q.Args.Rest == 0 && len(q.Args.Items) > 0 && !q.Args.Items[0].Anything && !q.GoesAsText()
}

var (
	// commonCommands have a grammar that the databases which pgx reaches seldom add to, and with words that tell.
	commonCommands = []string{"SELECT", "INSERT", "UPDATE", "DELETE", "WITH"}
	// otherCommands are PostgreSQL's too. Those of replication and of poolers are not among them.
	otherCommands = []string{"MERGE", "VALUES", "CREATE", "ALTER", "DROP", "TRUNCATE", "SET", "LISTEN", "UNLISTEN", "NOTIFY", "LOCK", "CALL", "GRANT", "REVOKE", "REFRESH"}
	// extension matches the tokens at which those databases add to the common commands with no word of their own.
	extension = regexp.MustCompile(`(?i)^(limit|order|as|of|for|with|is|top|qualify|[\[@:{(]+)$`)
)

// isMistake tells one from what only the parser refuses: a prepared statement's name, another dialect, or text that is yet to be rewritten.
func isMistake(q *queries.Query, form *queries.Form, refusal *syntax.Error) bool {
	command := sqltext.Command(form.Text)
	isCommon := slices.Contains(commonCommands, command) || nearest.Slip(command, commonCommands) != ""
	switch {
	case !isCommon && !slices.Contains(otherCommands, command):
		return false
	case !strings.ContainsAny(form.Text, "$(),=*'\"<>@") && strings.ToLower(form.Text[1:]) == form.Text[1:]:
		return false
	case strings.HasSuffix(strings.TrimSpace(form.Text[:refusal.At.Start]), "?") || form.Text[refusal.At.Start:refusal.At.End] == "?":
		return false
	case q.Args != nil && slices.ContainsFunc(q.Args.Items, func(arg symbolic.Value) bool { return arg.Option == model.RewriterOption && arg.Named == nil }):
		return false
	case len(form.Markers) > 0 && strings.HasPrefix(form.Text[refusal.At.Start:], "$") && !isPrepared(q): // INTERVAL $1 works as text
		return false
	}
	if sqltext.DialectOf(form.Text).SpeaksToPgx() {
		return false
	}
	if isCommon && !extension.MatchString(form.Text[refusal.At.Start:refusal.At.End]) {
		return true
	}
	usage, _ := q.Usage()
	return usage.Dialect() == ""
}
