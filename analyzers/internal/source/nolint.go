package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Nolint reports whether a //nolint comment that names pgxlint covers pos.
func (f *File) Nolint(pos token.Pos) bool { return f.nolint[f.Line(pos)] }

// readNolint follows golangci-lint: a block of comments covers its own lines,
// and all of a declaration or statement that starts right below it.
func (f *File) readNolint() {
	type place struct{ line, column int }
	f.nolint = map[int]bool{}
	cover := func(node ast.Node) {
		for line, last := f.Line(node.Pos()), f.Line(node.End()); line <= last; line++ {
			f.nolint[line] = true
		}
	}
	below := map[place]bool{}
	for _, group := range f.Comments {
		if slices.ContainsFunc(group.List, isNolint) {
			cover(group)
			below[place{f.Line(group.End()) + 1, f.position(group.Pos()).Column}] = true
		}
	}
	if len(below) == 0 {
		return
	}
	f.eachNode(func(node ast.Node) {
		if start := f.position(node.Pos()); below[place{start.Line, start.Column}] {
			cover(node)
		}
	})
}

// isNolint reads the list as golangci-lint does: only commas part it, and only "//" starts a reason.
func isNolint(comment *ast.Comment) bool {
	list, ok := strings.CutPrefix(strings.TrimLeft(comment.Text, "/ "), "nolint:")
	list, _, _ = strings.Cut(list, "//")
	return ok && slices.ContainsFunc(strings.Split(list, ","), func(linter string) bool {
		return strings.ToLower(strings.TrimSpace(linter)) == "pgxlint"
	})
}
