package glob_test

import (
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/glob"
)

func TestCovers(t *testing.T) {
	for _, test := range []struct{ pattern, covered, spared string }{
		{"legacy", "legacy/a.go x/legacy/y/a.go", "legacy.go legacy2/a.go"},
		{"legacy/", "x/legacy/a.go", "x/a.go"},
		{"/legacy", "legacy/a.go", "x/legacy/a.go"},
		{"./cmd/tool/...", "cmd/tool/a.go cmd/tool/x/a.go", "x/cmd/tool/a.go cmd/a.go"},
		{`cmd\tool`, "cmd/tool/a.go", "cmd/a.go"},
		{`.\cmd\*\**\*.go`, "cmd/x/a.go cmd/x/y/a.go", "cmd/a.go"},
		{`mock*\`, "mocks/a.go", "mock.go"},
		{"./mock*/...", "mocks/a.go", "mock.go"},
		{"./...", "a.go x/a.go", ""},
		{".", "a.go x/a.go", ""},
		{"?.go", "é.go", "ab.go"},
		{"*_mock.go", "a_mock.go x/y/a_mock.go", "mock.go"},
		{"cmd/*/main.go", "cmd/x/main.go", "cmd/main.go cmd/x/y/main.go"},
		{"a/**/gen", "a/gen/f.go a/x/y/gen/f.go", "gen/f.go a/x/f.go"},
		{"../svc/old", "../svc/old/a.go", "svc/old/a.go"},
		{strings.Repeat("**/a/", 40) + "b", strings.Repeat("a/", 80) + "b", strings.Repeat("a/", 80) + "c"},
	} {
		pattern, err := glob.Parse(test.pattern)
		if err != nil {
			t.Fatal(err)
		}
		for names, want := range map[string]bool{test.covered: true, test.spared: false} {
			for name := range strings.FieldsSeq(names) {
				if pattern.Covers(name) != want {
					t.Errorf("%q covers %q: got %t", test.pattern, name, !want)
				}
			}
		}
	}
}

func TestPatternsThatWouldSilentlyMatchNothing(t *testing.T) {
	for _, text := range []string{"", " ", "/", "#a", "a[", "[z-a]", "[[:word:]]", "!keep", "^legacy/", `_test\.go$`} {
		if _, err := glob.Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
