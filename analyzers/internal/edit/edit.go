// Package edit builds the parts of suggested fixes. Not every driver formats
// the result or tidies its imports, so the edits do both themselves.
package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Replace returns the edit that puts text in place of node.
func Replace(node ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}

// ReplaceLines puts lines in place of stmt, indented as it is.
func ReplaceLines(pass *analysis.Pass, stmt ast.Stmt, lines string) analysis.TextEdit {
	return Replace(stmt, open(pass, stmt.Pos()).layOut(stmt.Pos(), lines))
}

// Insert returns the edit that adds text at pos.
func Insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

// Distinct returns edits in order and without repeats, such as an import that several of them need.
func Distinct(edits []analysis.TextEdit) []analysis.TextEdit {
	compare := func(a, b analysis.TextEdit) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End), bytes.Compare(a.NewText, b.NewText))
	}
	return slices.CompactFunc(slices.SortedFunc(slices.Values(edits), compare), func(a, b analysis.TextEdit) bool { return compare(a, b) == 0 })
}

// Overlap reports whether two of the edits change the same text, which no driver accepts.
func Overlap(edits []analysis.TextEdit) bool {
	edits = Distinct(edits)
	for i := 1; i < len(edits); i++ {
		if edits[i].Pos < edits[i-1].End {
			return true
		}
	}
	return false
}

// Text returns node as it is written, comments included.
func Text(pass *analysis.Pass, node ast.Node) string {
	if f := open(pass, node.Pos()); f.content != nil {
		return string(f.content[f.lines.Offset(node.Pos()):f.lines.Offset(node.End())])
	}
	var printed strings.Builder
	_ = format.Node(&printed, pass.Fset, node) // it fails only on what is no expression or statement
	return printed.String()
}

// CanCopy reports whether node may be written a second time, at another indentation: it has no label, and no raw string of several lines.
func CanCopy(node ast.Node) bool {
	for node := range ast.Preorder(node) {
		literal, isLiteral := node.(*ast.BasicLit)
		if _, labelled := node.(*ast.LabeledStmt); labelled || isLiteral && strings.Contains(literal.Value, "\n") {
			return false
		}
	}
	return true
}

// Unindented is [Text] without the indentation of node's first line, ready to be inserted elsewhere.
func Unindented(pass *analysis.Pass, node ast.Node) string {
	return strings.ReplaceAll(Text(pass, node), open(pass, node.Pos()).lineBreak(node.Pos()), "\n")
}

// InsertAfter adds lines below stmt and its trailing comment, indented as stmt.
func InsertAfter(pass *analysis.Pass, stmt ast.Stmt, lines string) analysis.TextEdit {
	return open(pass, stmt.Pos()).insertAfter(stmt, lines)
}

// InsertBefore adds lines above stmt and its leading comment, indented as stmt.
// The comment stays with stmt because it may be a directive.
func InsertBefore(pass *analysis.Pass, stmt ast.Stmt, lines string) analysis.TextEdit {
	f := open(pass, stmt.Pos())
	return Insert(f.leadingComment(stmt), f.layOut(stmt.Pos(), lines)+f.lineBreak(stmt.Pos()))
}

// Delete removes node, and with it its lines if nothing else is on them.
func Delete(pass *analysis.Pass, node ast.Node) analysis.TextEdit {
	if f := open(pass, node.Pos()); f.standsAlone(node) && !strings.Contains(f.after(node.End()), "/") {
		return analysis.TextEdit{Pos: f.lineStart(node.Pos()), End: f.nextLine(node.End())}
	}
	return Replace(node, "")
}

// MoveBefore returns the edits that put stmt above another statement of its block. Whole lines move,
// with their comments and byte for byte; there are no edits if either statement shares a line with other code.
func MoveBefore(pass *analysis.Pass, stmt, other ast.Stmt) []analysis.TextEdit {
	f := open(pass, stmt.Pos())
	return f.move(stmt, other, f.lineStart(f.leadingComment(other)))
}

// MoveAfter is the counterpart of [MoveBefore].
func MoveAfter(pass *analysis.Pass, stmt, other ast.Stmt) []analysis.TextEdit {
	f := open(pass, stmt.Pos())
	return f.move(stmt, other, f.nextLine(other.End()))
}

func (f file) move(stmt, other ast.Stmt, to token.Pos) []analysis.TextEdit {
	if !f.standsAlone(stmt) || !f.standsAlone(other) {
		return nil
	}
	from, end := f.lineStart(f.leadingComment(stmt)), f.nextLine(stmt.End())
	return []analysis.TextEdit{Insert(to, string(f.content[f.lines.Offset(from):f.lines.Offset(end)])), {Pos: from, End: end}}
}

// directive matches the comments that speak to a tool: //tool:verb, //nolint and #nosec.
var directive = regexp.MustCompile(`\w:\w|nolint|#nosec`)

// HasDirective reports whether a comment on stmt's lines, or directly above them, may be addressed to a tool.
func HasDirective(pass *analysis.Pass, stmt ast.Node) bool {
	f := open(pass, stmt.Pos())
	for _, group := range f.commentsFrom(f.leadingComment(stmt)) {
		if group.Pos() >= f.nextLine(stmt.End()) {
			break
		}
		if slices.ContainsFunc(group.List, func(comment *ast.Comment) bool { return directive.MatchString(comment.Text) }) {
			return true
		}
	}
	return false
}
