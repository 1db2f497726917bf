package main

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// handedOn reports whether the function also passes the subject to a call, which may end it.
func (s site) handedOn() bool {
	for other := range calls(s.pass, s.outermost()) {
		if slices.ContainsFunc(other.call.Args, s.actsOn) {
			return true
		}
	}
	return false
}

// cancelsItself marks a function that returns a cancel func which a goroutine of its own calls too.
type cancelsItself struct{}

func (*cancelsItself) AFact() {}

func (s site) cancelsItself() bool {
	callee := typeutil.StaticCallee(s.pass.TypesInfo, s.call)
	return callee != nil && s.pass.ImportObjectFact(callee, new(cancelsItself))
}

// markSelfCancelling exports the fact for such functions, and for those that return the result of one.
func markSelfCancelling(pass *analysis.Pass, root inspector.Cursor) {
	for grown := true; grown; {
		grown = false
		for s := range calls(pass, root) {
			decl, ok := s.outermost().Node().(*ast.FuncDecl)
			if !ok {
				continue
			}
			fn := pass.TypesInfo.Defs[decl.Name].(*types.Func)
			if !returnsCancel(fn) || pass.ImportObjectFact(fn, new(cancelsItself)) {
				continue
			}
			inGoroutine := enclosingFunc(s.at).Parent().ParentEdgeKind() == edge.GoStmt_Call
			if inGoroutine && s.is(cancel.callee) || s.at.ParentEdgeKind() == edge.ReturnStmt_Results && s.cancelsItself() {
				pass.ExportObjectFact(fn, new(cancelsItself))
				grown = true
			}
		}
	}
}

func returnsCancel(fn *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Results().Variables()), func(result *types.Var) bool {
		return cancel.callee.MatchString(result.Type().String())
	})
}
