package source

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// An Ignore is a //pgxlint:ignore or //pgxlint:file-ignore comment.
type Ignore struct {
	*ast.Comment
	Selectors []string
	WholeFile bool
	Flaw      string // why it is malformed, and so suppresses nothing
}

const wholeFile = 0 // stands for every line

// IgnoresAt returns the well-formed ignore comments that cover pos.
func (f *File) IgnoresAt(pos token.Pos) []*Ignore {
	return slices.Concat(f.ignoring[wholeFile], f.ignoring[f.Line(pos)])
}

// readIgnores lets a comment cover the code on its own line, or else the line below its block of comments.
func (f *File) readIgnores() {
	f.ignoring = map[int][]*Ignore{}
	codeLines := sync.OnceValue(f.codeLines)
	for _, group := range f.Comments {
		for _, comment := range group.List {
			ignore := parseIgnore(comment)
			if ignore == nil {
				continue
			}
			f.Ignores = append(f.Ignores, ignore)
			line := f.Line(comment.Pos())
			switch {
			case ignore.Flaw != "":
				continue
			case ignore.WholeFile:
				line = wholeFile
			case !codeLines()[line]:
				line = f.Line(group.End()) + 1
			}
			f.ignoring[line] = append(f.ignoring[line], ignore)
		}
	}
}

func (f *File) codeLines() map[int]bool {
	lines := map[int]bool{}
	f.eachNode(func(node ast.Node) {
		lines[f.Line(node.Pos())], lines[f.Line(node.End())] = true, true
	})
	return lines
}

// directive captures the verb, the list of rules and the reason.
var directive = regexp.MustCompile(`(?is)^//(?:pgxlint:\s*(\S*)|\s+pgxlint:(\S+))\s*((?:[^\s,]*\s*,\s*)*[^\s,]*)(.*)`)

// parseIgnore returns nil for a comment that is not addressed to pgxlint.
func parseIgnore(comment *ast.Comment) *Ignore {
	parts := directive.FindStringSubmatch(strings.Map(plainSpace, comment.Text))
	if parts == nil {
		return nil
	}
	verb, rules, reason := strings.ToLower(parts[1]+parts[2]), parts[3], parts[4]
	ignore := &Ignore{Comment: comment, Selectors: splitList(rules), WholeFile: verb == "file-ignore"}
	switch {
	case verb != "ignore" && !ignore.WholeFile:
		ignore.Flaw = "unknown directive; write //pgxlint:ignore or //pgxlint:file-ignore, then the rule and a reason"
	case len(ignore.Selectors) == 0:
		ignore.Flaw = "ignore comment names no rule; write //pgxlint:" + verb + " RULE reason"
	case !strings.ContainsFunc(reason, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		ignore.Flaw = "ignore comment gives no reason; say after the rule why the code is right"
	}
	return ignore
}

// plainSpace turns a no-break space and its kin into what they look like.
func plainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
