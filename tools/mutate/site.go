package main

import (
	"go/ast"
	"go/types"
	"iter"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// finder reports each clean-up, so that the driver loads the module as it will
// for the mutants. The message is the kind, a colon and any reason to leave it
// out. The fix removes it, and the related place is where its value was obtained.
var finder = &analysis.Analyzer{
	Name:      "cleanups",
	Doc:       "find clean-ups to remove",
	Run:       find,
	FactTypes: []analysis.Fact{new(cancelsItself)},
}

func find(pass *analysis.Pass) (any, error) {
	root := inspector.New(pass.Files).Root()
	markSelfCancelling(pass, root)
	for s := range calls(pass, root) {
		k := s.kind()
		if k == nil {
			continue
		}
		edits, err := s.removal()
		if err != nil {
			return nil, err
		}
		report := analysis.Diagnostic{
			Pos: s.call.Pos(), End: s.call.End(), Message: k.name + ":" + s.excuse(k),
			SuggestedFixes: []analysis.SuggestedFix{{Message: "remove", TextEdits: edits}},
		}
		if origin := s.origin(); origin != nil {
			report.Related = []analysis.RelatedInformation{{Pos: origin.Pos(), End: origin.End(), Message: "obtained here"}}
		}
		pass.Report(report)
	}
	return nil, nil
}

// A site is one call.
type site struct {
	pass *analysis.Pass
	at   inspector.Cursor
	call *ast.CallExpr
}

func calls(pass *analysis.Pass, within inspector.Cursor) iter.Seq[site] {
	return func(yield func(site) bool) {
		for at := range within.Preorder((*ast.CallExpr)(nil)) {
			if !yield(site{pass, at, at.Node().(*ast.CallExpr)}) {
				return
			}
		}
	}
}

func (s site) is(callee *regexp.Regexp) bool {
	return callee.MatchString(calleeName(s.pass.TypesInfo, s.call))
}

// kind returns the sort of clean-up that the call is, or nil.
func (s site) kind() *kind {
	callee := calleeName(s.pass.TypesInfo, s.call)
	for _, k := range kinds {
		if k.callee.MatchString(callee) && enclosingFunc(s.at).Node() != nil && (!k.deferred || s.deferred()) {
			return k
		}
	}
	return nil
}

// subject returns what the call acts on: a method's receiver, or the func value.
func (s site) subject() ast.Expr {
	if method, ok := s.call.Fun.(*ast.SelectorExpr); ok {
		if selection := s.pass.TypesInfo.Selections[method]; selection != nil && selection.Kind() == types.MethodVal {
			return method.X
		}
	}
	return s.call.Fun
}

// origin returns the latest assignment to the subject above the call, or nil.
func (s site) origin() *ast.AssignStmt {
	var latest *ast.AssignStmt
	for at := range s.outermost().Preorder((*ast.AssignStmt)(nil)) {
		if assign := at.Node().(*ast.AssignStmt); assign.End() <= s.call.Pos() && slices.ContainsFunc(assign.Lhs, s.actsOn) {
			latest = assign
		}
	}
	return latest
}

func (s site) actsOn(expr ast.Expr) bool {
	if subject, ok := s.subject().(*ast.Ident); ok {
		id, ok := expr.(*ast.Ident)
		return ok && s.pass.TypesInfo.ObjectOf(id) == s.pass.TypesInfo.ObjectOf(subject)
	}
	return types.ExprString(expr) == types.ExprString(s.subject())
}

// others returns the function's other calls of callee on the same value.
func (s site) others(callee *regexp.Regexp) []site {
	var found []site
	for other := range calls(s.pass, s.outermost()) {
		if other != s && other.is(callee) && s.actsOn(other.subject()) && other.origin() == s.origin() {
			found = append(found, other)
		}
	}
	return found
}

// outermost returns the top-level declaration around the call.
func (s site) outermost() inspector.Cursor {
	at := s.at
	for at.ParentEdgeKind() != edge.File_Decls {
		at = at.Parent()
	}
	return at
}

// anchor returns the defer statement that runs the call, itself or in a closure, or else the call.
func (s site) anchor() inspector.Cursor {
	at := s.at
	if at.ParentEdgeKind() == edge.DeferStmt_Call {
		return at.Parent()
	}
	if fn := enclosingFunc(at); fn.ParentEdgeKind() == edge.CallExpr_Fun && fn.Parent().ParentEdgeKind() == edge.DeferStmt_Call {
		return fn.Parent().Parent()
	}
	return at
}

func (s site) deferred() bool { return s.anchor() != s.at }

// enclosingFunc returns the innermost function around a node, or the root if it is in none.
func enclosingFunc(at inspector.Cursor) inspector.Cursor {
	for fn := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return fn
	}
	return at.Inspector().Root()
}
