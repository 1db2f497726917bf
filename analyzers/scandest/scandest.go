// Package scandest reports Scan destinations that cannot be written to.
package scandest

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/statements"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
)

//go:embed page.md
var page string

// Rule is the scandest rule.
var Rule = rule.Define(rule.Rule{
	Name:     "scandest",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{bodies.Analyzer, statements.Analyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	found := pass.ResultOf[statements.Analyzer].(*statements.Package)
	checkWholes(pass, found)
	for _, call := range found.Scans {
		for i, dest := range call.Args {
			fault := faultOf(ssautil.Unwrap(dest), call.Version)
			if fault == "" {
				continue
			}
			// SSA forgets that a variable was declared as an interface, and splits a call's results.
			if written := call.Arguments(pass); written != nil && (fault == "nil" || !types.IsInterface(pass.TypesInfo.TypeOf(written[i]))) {
				call.Report(pass, fmt.Sprintf("destination %s is %s, so Scan cannot store the column; pass its address", name(written[i], i), fault))
			}
		}
	}
}

// checkWholes looks at the one destination in which sqlx stores a row, or all of them.
func checkWholes(pass *rule.Pass, found *statements.Package) {
	reported := map[ssa.Instruction]bool{}
	for _, reader := range found.Readers {
		if class := reader.Into.Type.Class; reader.Mapping != model.SqlxOne && reader.Mapping != model.SqlxAll || class == 0 || class == symbolic.Pointer {
			continue
		}
		if call := found.Routes.Instruction(reader.Route); call != nil && !reported[call] {
			reported[call] = true
			pass.Report(rule.Finding{At: pass.CalleeName(call), Message: fmt.Sprintf(
				"the destination is not a pointer, so %s cannot store the result; pass its address", pass.Callee(call))})
		}
	}
}

// name quotes no string: golangci-lint and vet would print a password in it.
func name(dest ast.Expr, index int) string {
	for node := range ast.Preorder(dest) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			return strconv.Itoa(index + 1)
		}
	}
	return types.ExprString(dest)
}

func faultOf(dest ssa.Value, version model.Version) string {
	switch t := dest.Type().Underlying().(type) {
	case *types.Interface:
		if version == model.Std && ssautil.IsNil(dest) { // pgx skips the column
			return "nil"
		}
		return ""
	case *types.Pointer:
		if slices.ContainsFunc(ssautil.Sources(dest), mayBeSet) {
			return ""
		}
		return "a nil pointer"
	case *types.Slice:
		if version == model.V4 && types.IsInterface(t.Elem()) { // the fields of a composite value
			return ""
		}
	}
	if model.IsScanner(dest.Type()) {
		return ""
	}
	return "not a pointer"
}

func mayBeSet(pointer ssa.Value) bool {
	if field, ok := ssautil.Loaded(pointer).(*ssa.FieldAddr); ok {
		return fieldMayBeSet(field, pointer.(ssa.Instruction))
	}
	return !ssautil.IsNil(pointer)
}

// fieldMayBeSet is false only for a field of a local struct that nothing can have written before a read.
func fieldMayBeSet(field *ssa.FieldAddr, read ssa.Instruction) bool {
	local, ok := field.X.(*ssa.Alloc)
	if !ok {
		return true
	}
	for _, use := range *local.Referrers() {
		uses := []ssa.Instruction{use}
		if other, ok := use.(*ssa.FieldAddr); ok {
			if other.Field != field.Field {
				continue
			}
			uses = *other.Referrers()
		}
		for _, use := range uses {
			if _, onlyReads := use.(*ssa.UnOp); !onlyReads && !ssautil.Dominates(read, use) && ssautil.Reaches(use, read) {
				return true
			}
		}
	}
	return false
}
