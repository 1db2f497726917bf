package source

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
)

var comments = []struct{ text, selectors, flaw string }{
	{"//pgxlint:ignore txleak handed to C", "txleak", ""},
	{"//pgxlint:ignore\ttxleak,POOL-2\twhy\r", "txleak POOL-2", ""},
	{"// PgxLint:Ignore a , b // why, and more", "a b", ""},
	{"//pgxlint: file-ignore all a tool", "all", ""},
	{"//pgxlint:ignore a\u00a0why", "a", ""},
	{"//pgxlint:ignore txleak", "txleak", "no reason"},
	{"//pgxlint:ignore a, b // --", "a b", "no reason"},
	{"//pgxlint:ignore", "", "names no rule"},
	{"//pgxlint:ignored txleak why", "txleak", "unknown directive"},
}

func TestParseIgnore(t *testing.T) {
	for _, test := range comments {
		got := parseIgnore(&ast.Comment{Text: test.text})
		if got == nil || !slices.Equal(got.Selectors, strings.Fields(test.selectors)) ||
			!strings.Contains(got.Flaw, test.flaw) || (got.Flaw == "") != (test.flaw == "") {
			t.Errorf("%q: got %+v", test.text, got)
		}
	}
	for _, prose := range []string{"// pgxlint: it is right about this", "// see //pgxlint:ignore", "//\tpgxlint ./..."} {
		if got := parseIgnore(&ast.Comment{Text: prose}); got != nil {
			t.Errorf("%q is taken for a directive", prose)
		}
	}
}

// FuzzParseIgnore checks that a comment which suppresses anything has rules and
// a reason, and means the same when written out in the usual way.
func FuzzParseIgnore(f *testing.F) {
	for _, test := range comments {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ignore := parseIgnore(&ast.Comment{Text: text})
		if ignore == nil || ignore.Flaw != "" {
			return
		}
		bare := "//pgxlint:ignore " + strings.Join(ignore.Selectors, ",")
		if parseIgnore(&ast.Comment{Text: bare}).Flaw == "" {
			t.Errorf("%q passes without a reason", bare)
		}
		if usual := parseIgnore(&ast.Comment{Text: bare + " why"}); usual.Flaw != "" || !slices.Equal(usual.Selectors, ignore.Selectors) {
			t.Errorf("%q gives %q, but written out %+v", text, ignore.Selectors, usual)
		}
	})
}
