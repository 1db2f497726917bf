package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"regexp"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/source"
)

// A file is a syntax tree with the text that it was parsed from.
type file struct {
	*ast.File
	lines   *token.File
	content []byte // nil if the driver cannot supply it
}

func syntaxAt(pass *analysis.Pass, pos token.Pos) *ast.File {
	return pass.ResultOf[source.Analyzer].(source.Files).At(pos).File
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

func (f file) lineStart(pos token.Pos) token.Pos { return f.lines.LineStart(f.line(pos)) }

// nextLine returns the start of the line below pos, or the end of the file.
func (f file) nextLine(pos token.Pos) token.Pos {
	if f.line(pos) == f.lines.LineCount() {
		return f.FileEnd
	}
	return f.lines.LineStart(f.line(pos) + 1)
}

// standsAlone reports whether node shares its lines with nothing but a trailing comment.
func (f file) standsAlone(node ast.Node) bool {
	return strings.TrimSpace(f.before(node.Pos())) == "" && onlyComments.MatchString(f.after(node.End()))
}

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

// leadingComment returns the start of the comment lines just above node, or else node's own.
func (f file) leadingComment(node ast.Node) token.Pos {
	if above := len(f.Comments) - len(f.commentsFrom(node.Pos())); above > 0 {
		if group := f.Comments[above-1]; f.line(group.End()) == f.line(node.Pos())-1 && f.standsAlone(group) && strings.TrimSpace(f.before(node.Pos())) == "" {
			return group.Pos()
		}
	}
	return node.Pos()
}

// commentsFrom returns the comments that start at or after pos.
func (f file) commentsFrom(pos token.Pos) []*ast.CommentGroup {
	return f.Comments[sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Pos() >= pos }):]
}
