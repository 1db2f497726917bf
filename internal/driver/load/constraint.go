package load

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// constraintOf returns what a build must meet to hold a file, as in a //go:build line; "" if nothing.
func (g *Graph) constraintOf(path string) string {
	head := g.headOf(path)
	terms := writtenConstraints(head)
	tags := tagsOfName(filepath.Base(path))
	if g.Env["CGO_ENABLED"] != "1" && slices.Contains(importsOf(head), "C") {
		tags = append(tags, "cgo")
	}
	for _, tag := range tags {
		if !slices.ContainsFunc(terms, func(term constraint.Expr) bool { return term.String() == tag }) {
			terms = append(terms, &constraint.TagExpr{Tag: tag})
		}
	}
	if len(terms) == 0 {
		return ""
	}
	all := terms[0]
	for _, term := range terms[1:] {
		all = &constraint.AndExpr{X: all, Y: term}
	}
	return all.String()
}

// writtenConstraints returns a file's //go:build line, or else its older // +build lines.
func writtenConstraints(head *ast.File) (lines []constraint.Expr) {
	for _, group := range head.Comments {
		for _, comment := range group.List {
			switch expr, err := constraint.Parse(comment.Text); {
			case err != nil || comment.Pos() > head.Package:
			case constraint.IsGoBuild(comment.Text):
				return []constraint.Expr{expr}
			default:
				lines = append(lines, expr)
			}
		}
	}
	return lines
}

// tagsOfName returns the system and architecture that a file's name asks for.
// Only go/build knows which words those are, so it is asked what the name needs.
func tagsOfName(name string) []string {
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	for count := range words {
		nowhere.BuildTags = words[len(words)-count:]
		if matches, _ := nowhere.MatchFile("", name); matches {
			return nowhere.BuildTags
		}
	}
	return nil
}
