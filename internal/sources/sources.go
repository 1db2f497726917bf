// Package sources reads the code around findings.
package sources

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// Files holds the code as it was analysed, which need not be what is on disk.
type Files struct {
	read   func(path string) []byte
	byPath map[string]*file
}

type file struct {
	content  []byte
	lines    []string
	redacted map[int]string
	syntax   *ast.File // parsed on demand
	starts   []int     // of the lines, likewise
}

// New takes the contents by path. Any other file reads as empty.
func New(contents map[string][]byte) *Files {
	return Reading(func(path string) []byte { return contents[path] })
}

// Reading asks for a file's content when that is first needed.
func Reading(read func(path string) []byte) *Files {
	return &Files{read: read, byPath: map[string]*file{}}
}

func (fs *Files) open(path string) *file {
	if fs.byPath[path] == nil {
		content := fs.read(path)
		fs.byPath[path] = &file{content: content, lines: strings.SplitAfter(string(content), "\n"), redacted: map[int]string{}}
	}
	return fs.byPath[path]
}

// Line returns a line, counted from 1 and without its ending, as it identifies a finding. It is not fit to show.
func (fs *Files) Line(path string, number int) string {
	f := fs.open(path)
	if number < 1 || number > len(f.lines) {
		return ""
	}
	if _, ok := f.redacted[number]; !ok {
		// A connection string may be joined from literals on the neighbouring lines.
		above, line := strings.Join(f.lines[max(number-2, 0):number-1], ""), f.lines[number-1]
		below := strings.Join(f.lines[number:min(number+1, len(f.lines))], "")
		masked := star(above + line + below)
		f.redacted[number] = masked[len(above):][:len(strings.TrimRight(line, "\r\n"))]
	}
	return f.redacted[number]
}

// UTF16Column returns a position's column in code units, from 1. A byte-order mark does not count.
func (fs *Files) UTF16Column(path string, at finding.Position) int {
	lines := fs.open(path).lines
	if at.Line < 1 || at.Line > len(lines) {
		return 1
	}
	line := lines[at.Line-1]
	before := line[:min(max(at.Column-1, 0), len(line))]
	return len(utf16.Encode([]rune(strings.TrimPrefix(before, "\uFEFF")))) + 1
}

// Function returns the name of the function or method that holds the span, as F or T.M, or "".
func (fs *Files) Function(span finding.Span) string {
	if fn := fs.parse(span.File).functionAt(span.Start); fn != nil {
		return nameOf(fn)
	}
	return ""
}

// Declares reports whether a file has a function, named as by [Files.Function].
func (fs *Files) Declares(path, function string) bool {
	return slices.ContainsFunc(fs.parse(path).syntax.Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && nameOf(fn) == function
	})
}

// Body returns that of the function which holds the span, or else the span's line, without regard to spacing. It is not fit to show.
func (fs *Files) Body(span finding.Span) string {
	f, text := fs.parse(span.File), fs.Line(span.File, span.Start.Line)
	if fn := f.functionAt(span.Start); fn != nil && fn.Body != nil {
		text = string(f.content[fn.Body.Pos()-f.syntax.FileStart : min(int(fn.Body.End()-f.syntax.FileStart), len(f.content))])
	}
	return strings.Join(strings.Fields(text), " ")
}

// Lines returns a file's lines, without the space around them. They are not fit to show.
func (fs *Files) Lines(path string) (lines []string) {
	for _, line := range fs.open(path).lines {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func (fs *Files) parse(path string) *file {
	f := fs.open(path)
	if f.syntax == nil {
		f.syntax, _ = parser.ParseFile(token.NewFileSet(), path, string(f.content), parser.SkipObjectResolution)
		offset := 0
		for _, line := range f.lines {
			f.starts, offset = append(f.starts, offset), offset+len(line)
		}
	}
	return f
}

// functionAt goes by line and column, which are all that leads back from cmd/cgo's copy of a file.
func (f *file) functionAt(at finding.Position) *ast.FuncDecl {
	if at.Line < 1 || at.Line > len(f.starts) {
		return nil
	}
	pos, decls := f.syntax.FileStart+token.Pos(f.starts[at.Line-1]+max(at.Column-1, 0)), f.syntax.Decls
	i := sort.Search(len(decls), func(i int) bool { return decls[i].End() > pos })
	if i == len(decls) || pos < decls[i].Pos() {
		return nil
	}
	fn, _ := decls[i].(*ast.FuncDecl)
	return fn
}

func nameOf(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() == 0 {
		return fn.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(fn.Recv.List[0].Type), "[")
	return strings.Trim(receiver, "(*)") + "." + fn.Name.Name
}
