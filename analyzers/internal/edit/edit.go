// Package edit builds the parts of suggested fixes. Not every driver formats
// the result or tidies its imports, so the edits do both themselves.
package edit

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"regexp"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Replace returns the edit that puts text in place of node.
func Replace(node ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}

// Insert returns the edit that adds text at pos.
func Insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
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

// InsertAfter adds lines below stmt and its trailing comment, indented as stmt.
func InsertAfter(pass *analysis.Pass, stmt ast.Stmt, lines string) analysis.TextEdit {
	return open(pass, stmt.Pos()).insertAfter(stmt, lines)
}

// InsertBefore adds lines above stmt and its leading comment, indented as stmt.
// The comment stays with stmt because it may be a directive.
func InsertBefore(pass *analysis.Pass, stmt ast.Stmt, lines string) analysis.TextEdit {
	return open(pass, stmt.Pos()).insertBefore(stmt, lines)
}

// Delete removes node, and with it its lines and trailing comment if nothing else is on them.
func Delete(pass *analysis.Pass, node ast.Node) analysis.TextEdit {
	f := open(pass, node.Pos())
	if before, after := f.before(node.Pos()), f.after(node.End()); strings.TrimSpace(before) == "" && onlyComments.MatchString(after) {
		end := min(node.End()+token.Pos(len(after)+len(f.newline())), f.FileEnd)
		return analysis.TextEdit{Pos: node.Pos() - token.Pos(len(before)), End: end}
	}
	return Replace(node, "")
}

// A file is a syntax tree with the text that it was parsed from.
type file struct {
	*ast.File
	lines   *token.File
	content []byte // nil if the driver cannot supply it
}

func syntaxAt(pass *analysis.Pass, pos token.Pos) *ast.File {
	for _, syntax := range pass.Files {
		if syntax.FileStart <= pos && pos <= syntax.FileEnd {
			return syntax
		}
	}
	return nil
}

func open(pass *analysis.Pass, pos token.Pos) file {
	f := file{File: syntaxAt(pass, pos), lines: pass.Fset.File(pos)}
	if pass.ReadFile != nil {
		if content, err := pass.ReadFile(f.lines.Name()); err == nil && len(content) == f.lines.Size() {
			f.content = content
		}
	}
	return f
}

// unknown stands for text that cannot be read. It looks like code, so edits keep clear of it.
const unknown = "?"

// before returns the text of pos's line up to pos.
func (f file) before(pos token.Pos) string {
	if f.content == nil {
		return unknown
	}
	head := f.content[:f.lines.Offset(pos)]
	return string(head[bytes.LastIndexByte(head, '\n')+1:])
}

// after returns the rest of pos's line, without the line ending.
func (f file) after(pos token.Pos) string {
	if f.content == nil {
		return unknown
	}
	rest, _, _ := bytes.Cut(f.content[f.lines.Offset(pos):], []byte("\n"))
	return strings.TrimSuffix(string(rest), "\r")
}

func (f file) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

func (f file) newline() string {
	if i := bytes.IndexByte(f.content, '\n'); i > 0 && f.content[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// lineBreak returns what starts a new line that is indented as pos's.
func (f file) lineBreak(pos token.Pos) string {
	before := f.before(pos)
	return f.newline() + before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

// layOut gives lines the file's line endings and the indentation at pos.
func (f file) layOut(pos token.Pos, lines string) string {
	lines = strings.TrimSuffix(strings.ReplaceAll(lines, "\r\n", "\n"), "\n")
	return strings.ReplaceAll(lines, "\n", f.lineBreak(pos))
}

var onlyComments = regexp.MustCompile(`^[\s;]*(/\*([^*]|\*[^/])*\*+/\s*)*(//.*)?$`)

func (f file) insertAfter(node ast.Node, lines string) analysis.TextEdit {
	lineBreak := f.lineBreak(node.Pos())
	text := lineBreak + f.layOut(node.Pos(), lines)
	if rest := f.after(node.End()); onlyComments.MatchString(rest) {
		return Insert(node.End()+token.Pos(len(rest)), text)
	}
	return Insert(node.End(), text+lineBreak)
}

func (f file) insertBefore(node ast.Node, lines string) analysis.TextEdit {
	pos := node.Pos()
	for _, group := range f.Comments {
		if f.line(group.End()) == f.line(node.Pos())-1 && strings.TrimSpace(f.before(group.Pos())+f.after(group.End())+f.before(node.Pos())) == "" {
			pos = group.Pos()
		}
	}
	return Insert(pos, f.layOut(node.Pos(), lines)+f.lineBreak(node.Pos()))
}
