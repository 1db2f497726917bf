package main

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/cfg"
)

var (
	beginOnTx = pgxMethod("Tx", "Begin")
	txEnd     = pgxMethod("Tx", "(Commit|Rollback)")
	connEnd   = pgxMethod("Conn", "(Release|Close)")
	rowsNext  = pgxMethod("Rows", "Next")
	exits     = regexp.MustCompile(`^(panic|os\.Exit)$|\.(Fatal\w*|FailNow)$`)
)

// excuse says why removing the call does no harm that a rule owes a finding for; "" if it may.
func (s site) excuse(k *kind) string {
	file := s.outermost().Parent().Node().(*ast.File)
	inTest := strings.HasSuffix(s.pass.Fset.File(file.Pos()).Name(), "_test.go") ||
		slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"testing"` })

	standIns := s.others(k.callee)
	if k == rollback && inTest { // only the style guide asks for the defer
		standIns = s.others(txEnd)
	} else if k == rollback {
		standIns = slices.DeleteFunc(standIns, func(other site) bool { return !other.deferred() })
	}

	switch special := s.excuseOfKind(k); {
	case ast.IsGenerated(file):
		return "generated file"
	case k.pool && inTest:
		return "style-guide rule in test code"
	case special != "":
		return special
	case !s.reachesReturn(nil):
		return "the function never returns after it"
	case !s.reachesReturn(standIns):
		return "a second clean-up stands in"
	}
	return ""
}

func (s site) excuseOfKind(k *kind) string {
	switch {
	case k == rollback && s.obtainedBy(func(begin site) bool { return begin.is(beginOnTx) }):
		return "savepoint"
	case k == rollback && s.obtainedBy(func(begin site) bool { return slices.ContainsFunc(begin.others(connEnd), site.deferred) }):
		return "the connection's deferred end rolls back"
	case k == cancel && s.handedOn():
		return "the cancel func is also handed on"
	case k == cancel && s.obtainedBy(site.cancelsItself):
		return "the context's maker cancels it too"
	case k == poolPing && strings.Contains(calleeName(s.pass.TypesInfo, s.call), "/v4/"):
		return "pgx v4 connects without a Ping"
	case k == poolPing && s.origin() == nil && !is[*ast.Ident](s.subject()):
		return "health check of a stored pool"
	case k == rowsErr && slices.ContainsFunc(s.others(rowsNext), s.beforeLoopEnds):
		return "the rows are still being read"
	case k == rowsErr && slices.ContainsFunc(s.others(k.callee), s.guardedBy):
		return "the second Err of one check"
	}
	return ""
}

func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

func (s site) obtainedBy(match func(site) bool) bool {
	if origin := s.origin(); origin != nil {
		at, _ := s.outermost().FindNode(origin)
		return slices.ContainsFunc(slices.Collect(calls(s.pass, at)), match)
	}
	return false
}

// guardedBy reports whether the call is in the body of an if statement that tests the other.
func (s site) guardedBy(other site) bool {
	for at := range s.at.Enclosing((*ast.IfStmt)(nil)) {
		if check := at.Node().(*ast.IfStmt); contains(check.Cond, other.call) && contains(check.Body, s.call) {
			return true
		}
	}
	return false
}

func (s site) beforeLoopEnds(next site) bool {
	loop, ok := next.at.Parent().Node().(*ast.ForStmt)
	return ok && s.call.Pos() < loop.End()
}

// reachesReturn reports whether some path from the call returns without running one of the stand-ins.
func (s site) reachesReturn(standIns []site) bool {
	anchor := s.anchor()
	if slices.ContainsFunc(standIns, func(other site) bool { return other.deferred() && other.anchor().Node().Pos() <= anchor.Node().Pos() }) {
		return false
	}
	seen := map[*cfg.Block]bool{}
	var walk func(block *cfg.Block, from int) bool
	walk = func(block *cfg.Block, from int) bool {
		for _, node := range block.Nodes[from:] {
			if slices.ContainsFunc(standIns, func(other site) bool { return contains(node, other.call) }) {
				return false
			}
		}
		return block.Return() != nil || slices.ContainsFunc(block.Succs, func(next *cfg.Block) bool {
			first := !seen[next]
			seen[next] = true
			return first && walk(next, 0)
		})
	}
	mayReturn := func(call *ast.CallExpr) bool { return !exits.MatchString(types.ExprString(call.Fun)) }
	for _, block := range cfg.New(body(enclosingFunc(anchor)), mayReturn).Blocks {
		if i := slices.IndexFunc(block.Nodes, func(node ast.Node) bool { return contains(node, s.call) }); i >= 0 {
			return walk(block, i)
		}
	}
	return true
}

func body(fn inspector.Cursor) *ast.BlockStmt {
	if decl, ok := fn.Node().(*ast.FuncDecl); ok {
		return decl.Body
	}
	return fn.Node().(*ast.FuncLit).Body
}

func contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}
