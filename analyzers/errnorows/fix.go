package errnorows

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/errorigin"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// fixes returns a fix, or nil, for each of one file's mistakes.
func fixes(pass *rule.Pass, mistakes []mistake) []*analysis.SuggestedFix {
	all := make([]*analysis.SuggestedFix, len(mistakes))
	needed := map[string]bool{}
	for _, m := range mistakes {
		needed[m.right] = true
	}
	if needed[sentinelPaths[errorigin.V4Row]] && needed[sentinelPaths[errorigin.V5Row]] {
		return all // both imports would take the same name
	}

	var replaced, obsolete []ast.Node
	var joint []analysis.TextEdit
	for i, m := range mistakes {
		if edits := swap(pass, m); edits != nil {
			all[i] = &analysis.SuggestedFix{Message: "Test for the other ErrNoRows", TextEdits: edits}
			replaced, joint = append(replaced, m.Sentinel), append(joint, edits...)
			if !needed[packageOf(pass, m.Sentinel)] {
				obsolete = append(obsolete, m.Sentinel)
			}
		}
	}

	// Where the fixes take away an import's last uses, they are right only when
	// applied together. So each then carries them all; drivers merge equal edits.
	if edit.DropImports(pass.Pass, replaced...) != nil {
		joint = edit.Distinct(append(joint, edit.DropImports(pass.Pass, obsolete...)...))
		for _, fix := range all {
			if fix != nil {
				fix.TextEdits = joint
			}
		}
	}
	return all
}

func swap(pass *rule.Pass, m mistake) []analysis.TextEdit {
	if m.right == "" || m.Sentinel == nil {
		return nil
	}
	qualifier, edits := edit.Import(pass.Pass, m.Sentinel.Pos(), m.right)
	if !m.needsIs {
		return append(edits, edit.Replace(m.Sentinel, qualifier+"ErrNoRows"))
	}
	if rewrite := m.UseIs(pass, qualifier+"ErrNoRows"); rewrite != nil {
		return append(edits, rewrite...)
	}
	return nil
}

// packageOf returns the path of the package that declares a sentinel.
func packageOf(pass *rule.Pass, sentinel ast.Expr) (path string) {
	for node := range ast.Preorder(sentinel) {
		if id, ok := node.(*ast.Ident); ok && pass.TypesInfo.Uses[id] != nil && pass.TypesInfo.Uses[id].Pkg() != nil {
			path = pass.TypesInfo.Uses[id].Pkg().Path()
		}
	}
	return path
}
