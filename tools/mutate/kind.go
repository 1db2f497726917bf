package main

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// A kind is one sort of clean-up. The tool recognises them by itself: what it
// shared with the rules could hide their faults.
type kind struct {
	name     string
	callee   *regexp.Regexp
	deferred bool     // only deferred calls are removed
	rules    []string // a new finding of one of these catches the removal
	pool     bool     // the finding may be far from the call, and the rules are silent in tests
}

var (
	rollback   = &kind{name: "rollback", callee: pgxMethod("Tx", "Rollback"), deferred: true, rules: []string{"txleak", "txdefer"}}
	release    = &kind{name: "release", callee: pgxMethod("Conn", "Release"), deferred: true, rules: []string{"connrelease"}}
	cancel     = &kind{name: "cancel", callee: regexp.MustCompile(`^context\.Cancel(Cause)?Func$`), deferred: true, rules: []string{"ctxcancel"}}
	batchClose = &kind{name: "batchclose", callee: pgxMethod("BatchResults", "Close"), rules: []string{"batchclose", "connbusy"}}
	rowsErr    = &kind{name: "rowserr", callee: pgxMethod("Rows", "Err"), rules: []string{"rowserr"}}
	poolPing   = &kind{name: "poolping", callee: pgxMethod("Pool", "Ping"), pool: true, rules: []string{"poolping"}}
	poolClose  = &kind{name: "poolclose", callee: pgxMethod("Pool", "Close"), pool: true, rules: []string{"poolclose", "poolabandon"}}

	kinds = []*kind{rollback, release, cancel, batchClose, rowsErr, poolPing, poolClose}
)

func (k *kind) catches(f finding.Finding) bool { return slices.Contains(k.rules, f.Rule) }

func pgxMethod(receiver, name string) *regexp.Regexp {
	return regexp.MustCompile(`^\(\*?github\.com/jackc/pgx/v[45](/pgxpool)?\.` + receiver + `\)\.` + name + `$`)
}

// calleeName returns the full name of the function that is called, or the type of the func value.
func calleeName(info *types.Info, call *ast.CallExpr) string {
	if fn, ok := typeutil.Callee(info, call).(*types.Func); ok {
		return fn.FullName()
	}
	if fun := info.Types[call.Fun]; fun.IsValue() {
		return types.Unalias(fun.Type).String()
	}
	return ""
}
