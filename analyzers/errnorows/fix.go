package errnorows

import (
	"cmp"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

// fixes returns a fix, or nil, for each of one file's mistakes.
func fixes(pass *rule.Pass, mistakes []mistake) []*analysis.SuggestedFix {
	all := make([]*analysis.SuggestedFix, len(mistakes))
	var right string
	var replaced []ast.Node
	var joint []analysis.TextEdit
	for i, m := range mistakes {
		// With two right sentinels in a file, one fix could drop the import that another needs.
		if right = cmp.Or(right, m.right); m.right == "" || m.right != right || m.Sentinel == nil {
			continue
		}
		if edits := swap(pass, m); edits != nil {
			all[i] = &analysis.SuggestedFix{Message: "Test for the other ErrNoRows", TextEdits: edits}
			replaced, joint = append(replaced, m.Sentinel), append(joint, edits...)
		}
	}

	// An import that the fixes leave unused between them can go only if they are
	// applied together. So each then carries them all; drivers merge equal edits.
	if drops := edit.DropImports(pass.Pass, replaced...); drops != nil {
		joint = edit.Distinct(slices.Concat(joint, drops))
		for _, fix := range all {
			if fix != nil {
				fix.TextEdits = joint
			}
		}
	}
	return all
}

func swap(pass *rule.Pass, m mistake) []analysis.TextEdit {
	qualifier, edits := edit.Import(pass.Pass, m.Sentinel.Pos(), m.right)
	if !m.needsIs {
		return append(edits, edit.Replace(m.Sentinel, qualifier+"ErrNoRows"))
	}
	if rewrite := m.UseIs(pass, qualifier+"ErrNoRows"); rewrite != nil {
		return append(edits, rewrite...)
	}
	return nil
}
