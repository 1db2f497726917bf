// Package poolglobal reports package-level variables that hold a pool, connection or transaction.
package poolglobal

import (
	_ "embed"
	"fmt"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the poolglobal rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolglobal",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-X2"},
	Page:     page,
	Requires: []*analysis.Analyzer{bodies.Analyzer, contentsAnalyzer},
	Check:    check,
})

func check(pass *rule.Pass) {
	if !pass.ResultOf[bodies.Analyzer].(*bodies.Package).ReachesPgx {
		return
	}
	assigned, search := pass.ResultOf[contentsAnalyzer].(*contents).assigned, typeSearch{}
	scope := pass.Pkg.Scope()
	for _, name := range scope.Names() {
		variable, ok := scope.Lookup(name).(*types.Var)
		if !ok || !pass.ReportsAt(variable.Pos()) {
			continue
		}
		if kinds := search.heldBy(variable.Type()) | assigned[variable]; kinds != 0 {
			first := kinds & -kinds
			pass.Report(rule.Finding{At: pass.Path(variable.Pos())[0], Message: fmt.Sprintf(
				"package-level variable %s holds a %s, which any code can then use or end, and no test can replace; pass it to its users", name, first)})
		}
	}
}

// assignment returns where an instruction puts which values, if it does.
func assignment(instr ssa.Instruction) (target ssa.Value, values []ssa.Value) {
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Addr, []ssa.Value{instr.Val}
	case *ssa.MapUpdate:
		return instr.Map, []ssa.Value{instr.Value}
	case *ssa.Call:
		if fn := ssautil.Callee(instr); fn != nil && model.KeepsArguments(fn) && !instr.Call.IsInvoke() {
			return instr.Call.Args[0], instr.Call.Args[1:]
		}
	}
	return nil, nil
}

// globalOf returns the package-level variable that v is, or is a part of.
func globalOf(v ssa.Value) *ssa.Global {
	for {
		switch part := v.(type) {
		case *ssa.Global:
			return part
		case *ssa.FieldAddr:
			v = part.X
		case *ssa.IndexAddr:
			v = part.X
		case *ssa.UnOp:
			v = part.X
		default:
			return nil
		}
	}
}
