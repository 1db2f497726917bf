package effects

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
)

// sessionOfBuilt is [sqltext.Session] for one statement with holes for values, since SET takes no parameters:
//
//	fmt.Sprintf("SET search_path TO %s", schema)
func sessionOfBuilt(text ssa.Value) (sqltext.State, string) {
	sql := strings.TrimRight(origin.TextOf(text).String(), "; \t\n")
	state, subject := sqltext.Session(sql)
	if state == sqltext.TxControl || strings.Contains(sql, ";") || strings.Contains(subject, "%") {
		return 0, ""
	}
	return state, subject
}

// sessionOfBatch returns what a batch leaves in its session. What it lacks is not known, for a callee may queue more.
func sessionOfBatch(texts []ssa.Value) (sqltext.State, string) {
	var script strings.Builder
	for _, text := range texts {
		script.WriteString(origin.TextOf(text).String() + "\n;")
	}
	state, subject := sqltext.Session(script.String())
	if state == sqltext.TxControl || state == sqltext.LocalSetting || strings.Contains(subject, "%") {
		return 0, ""
	}
	return state, subject
}
