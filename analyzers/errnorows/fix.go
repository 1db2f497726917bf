package errnorows

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/errtests"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// remedies returns one for each of one file's mistakes.
func remedies(pass *rule.Pass, mistakes []mistake) []rule.Remedy {
	all := make([]rule.Remedy, len(mistakes))
	needed := map[string]bool{}
	for _, m := range mistakes {
		needed[m.right] = true
	}
	if needed[sentinelPaths[errtests.V4Row]] && needed[sentinelPaths[errtests.V5Row]] {
		return all // both imports would take the same name
	}

	var replaced, obsolete []ast.Node
	var joint []analysis.TextEdit
	for i, m := range mistakes {
		if edits := swap(pass, m); edits != nil {
			all[i] = rule.Remedy{Risk: m.risk, Title: "Test for the other ErrNoRows", Edits: edits}
			if m.risk != (rule.Risk{}) {
				all[i].Edits = slices.Concat(edits, edit.DropImports(pass.Pass, m.Sentinel))
				continue // no other fix may carry it
			}
			replaced, joint = append(replaced, m.Sentinel), append(joint, edits...)
			if !needed[edit.PackageOf(pass.Pass, m.Sentinel).Path()] {
				obsolete = append(obsolete, m.Sentinel)
			}
		}
	}

	// Where the fixes take away an import's last uses, they are right only when
	// applied together. So each then carries them all; drivers merge equal edits.
	if edit.DropImports(pass.Pass, replaced...) != nil {
		joint = edit.Distinct(append(joint, edit.DropImports(pass.Pass, obsolete...)...))
		for i := range all {
			if all[i].Edits != nil && mistakes[i].risk == (rule.Risk{}) {
				all[i].Edits = joint
			}
		}
	}
	return all
}

// swap leaves a sentinel in a local variable alone, as that would be left unused.
func swap(pass *rule.Pass, m mistake) []analysis.TextEdit {
	if m.right == "" || m.Sentinel == nil || edit.PackageOf(pass.Pass, m.Sentinel) == nil || pass.IsSuppressed(m.At.Pos()) {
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

// givesNothing reports whether the branch that a mended test brings to life may lead to a return
// of a nil pointer and no error. The callers have never seen that.
func givesNothing(test *errtests.Test) bool {
	matched := onMatch(test)
	if matched == nil {
		return false
	}
	for block := range ssautil.Reachable(matched) {
		if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && mayBeNilWithoutError(ret) {
			return true
		}
	}
	return false
}

func mayBeNilWithoutError(ret *ssa.Return) bool {
	failure := ssautil.ErrorIndex(ret.Parent().Signature)
	return failure > 0 && slices.ContainsFunc(ssautil.Sources(ret.Results[failure]), ssautil.IsNil) &&
		slices.ContainsFunc(ret.Results[:failure], func(result ssa.Value) bool {
			switch result.Type().Underlying().(type) {
			case *types.Pointer, *types.Interface, *types.Map, *types.Signature:
				return slices.ContainsFunc(ssautil.Sources(result), func(v ssa.Value) bool { return ssautil.IsNil(v) || ssautil.Loaded(v) != nil })
			}
			return false
		})
}
