package driver

import (
	"bytes"
	"errors"
	"go/ast"
	"go/scanner"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/analyzers"
)

// Secrets returns where the passwords are in the files as they were analysed.
func (r *Result) Secrets() (analyzers.Secrets, error) { return analyzers.FindSecrets(r.flows) }

// plainOf returns the package of which u is a test variant, if that is analysed too. Its flow serves both.
func (r *run) plainOf(u *unit) *unit {
	if plain := r.byID[u.Path]; plain != nil && plain != u && plain.analysed() {
		return plain
	}
	return nil
}

func (r *run) traceText(u *unit, c *checked) (analyzers.TextFlow, error) {
	files := c.files
	if r.plainOf(u) != nil {
		files = slices.DeleteFunc(slices.Clone(files), func(file *ast.File) bool {
			return !strings.HasSuffix(r.fset.File(file.Pos()).Name(), "_test.go")
		})
	}
	if len(files) == 0 {
		return nil, nil
	}
	traced := func(path string) bool {
		dependency := r.dependency(u, path)
		return path == u.Path || dependency != nil && dependency.analysed()
	}
	return analyzers.TraceText(analyzers.TypedPackage{Fset: r.fset, Files: files, Info: c.info, Traced: traced})
}

var stringLiteral = regexp.MustCompile(`"(?:\\.|[^"\\])*"|` + "`[^`]*`")

// maskMessages makes each literal that a finding quotes read as it does in the masked source.
func (r *Result) maskMessages() error {
	findSecrets := sync.OnceValues(r.Secrets)
	for i, f := range r.Findings {
		if !stringLiteral.MatchString(f.Message) {
			continue
		}
		secrets, err := findSecrets()
		if err != nil {
			return err
		}
		if len(secrets[f.Span.File]) == 0 {
			continue
		}
		content := r.Contents[f.Span.File]
		code, masked := content[f.Span.Start.Offset:], secrets.Mask(f.Span.File, content)[f.Span.Start.Offset:]
		r.Findings[i].Message = stringLiteral.ReplaceAllStringFunc(f.Message, func(literal string) string {
			if at := bytes.Index(code, []byte(literal)); at >= 0 {
				return string(masked[at:][:len(literal)])
			}
			return literal
		})
	}
	return nil
}

// quoted runs from the first quote to the last, since go/constant cuts a long string short and leaves it open.
var quoted = regexp.MustCompile("(?s)[\"`].*(?:[\"`]|\\.\\.\\.)")

// withoutLiterals words an error. In code that does not compile, any string but an import's path may be a password.
func (u *unit) withoutLiterals(err error) string {
	var message string
	if inTypes, ok := errors.AsType[types.Error](err); ok {
		message = inTypes.Msg
	} else if inSyntax, ok := errors.AsType[scanner.ErrorList](err); ok {
		message = inSyntax[0].Msg
	}
	blanked := quoted.ReplaceAllStringFunc(message, func(text string) string {
		if u.importAt(strings.Trim(text, `"`)) != nil {
			return text
		}
		return `"..."`
	})
	return strings.Replace(err.Error(), message, blanked, 1)
}
