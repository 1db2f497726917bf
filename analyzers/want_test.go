package analyzers_test

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// A want is a finding that a comment expects on its line.
type want struct {
	at      token.Position
	message *regexp.Regexp
}

// checkWants pairs each finding in a package with one want.
func checkWants(t *testing.T, result *checker.Action) {
	t.Helper()
	unmet := wantsOf(t, result.Package)
	for _, d := range result.Diagnostics {
		at := result.Package.Fset.Position(d.Pos)
		i := slices.IndexFunc(unmet, func(w want) bool {
			return w.at.Filename == at.Filename && w.at.Line == at.Line && w.message.MatchString(d.Message)
		})
		if i < 0 {
			t.Errorf("%s: unwanted finding: %s", at, d.Message)
			continue
		}
		unmet = slices.Delete(unmet, i, i+1)
	}
	for _, w := range unmet {
		t.Errorf("%s: no finding matches %#q", w.at, w.message)
	}
}

// wantMark starts a comment, or follows another comment on its line.
var wantMark = regexp.MustCompile(`(?://|^/\*)\s*want`)

// wantsOf reads comments in the form of analysistest: "want", then a quoted regular expression for each finding.
func wantsOf(t *testing.T, pkg *packages.Package) []want {
	t.Helper()
	var wants []want
	for _, file := range pkg.Syntax {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				mark := wantMark.FindStringIndex(comment.Text)
				if mark == nil {
					continue
				}
				at := pkg.Fset.Position(comment.Pos())
				messages, err := parsePatterns(strings.TrimSuffix(comment.Text[mark[1]:], "*/"))
				if err != nil {
					t.Errorf("%s: %v", at, err)
				}
				for _, message := range messages {
					wants = append(wants, want{at, message})
				}
			}
		}
	}
	return wants
}

// parsePatterns reads one or more string literals.
func parsePatterns(text string) ([]*regexp.Regexp, error) {
	var patterns []*regexp.Regexp
	for text = strings.TrimSpace(text); text != "" || patterns == nil; {
		quoted, err := strconv.QuotedPrefix(text)
		if err != nil {
			return nil, fmt.Errorf("want takes quoted regular expressions, not %q", text)
		}
		source, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		pattern, err := regexp.Compile(source)
		if err != nil {
			return nil, err
		}
		patterns, text = append(patterns, pattern), strings.TrimSpace(text[len(quoted):])
	}
	return patterns, nil
}
