package main

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

func TestMeasure(t *testing.T) {
	t.Setenv("PGXLINT_CACHE", t.TempDir())
	archive, err := txtar.ParseFile("testdata/service.txtar")
	if err != nil {
		t.Fatal(err)
	}
	type place struct {
		file string
		line int
	}
	module, want := scratch.New(t), map[place]string{}
	for _, file := range archive.Files {
		module.Declare(file.Name, string(file.Data), "store")
		for i, line := range strings.Split(module.Read(file.Name), "\n") {
			if _, fate, ok := strings.Cut(line, "// "); ok {
				want[place{filepath.Join(module.Dir, file.Name), i + 1}] = fate
			}
		}
	}

	mutants, err := measure(t.Context(), driver.Config{Dir: module.Dir, Patterns: []string{"./..."}, Tests: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range mutants {
		at := place{m.call.File, m.call.Start.Line}
		got := cmp.Or(m.leftOut, "survived")
		if m.caught {
			got = "caught"
		}
		if got != want[at] {
			t.Errorf("%v: got %q, want %q", at, got, want[at])
		}
		delete(want, at)
	}
	if len(want) > 0 {
		t.Errorf("clean-ups not found: %v", want)
	}
}

func TestReport(t *testing.T) {
	at := finding.Span{File: filepath.Join("module", "a.go"), Start: finding.Position{Line: 7}}
	mutants := []*mutant{
		{kind: cancel, caught: true}, {kind: rollback, caught: true},
		{kind: rollback, call: at}, {kind: rollback, leftOut: "savepoint"},
	}
	var got strings.Builder
	list(&got, "module", mutants, false)
	if err := summarize(&got, mutants); err != nil {
		t.Fatal(err)
	}
	const want = `a.go:7: rollback survived
clean-up  removed  caught  recall
cancel    1        1       100.0%
rollback  2        1       50.0%
total     3        2       66.7%
left out 1: savepoint
`
	if got.String() != want {
		t.Errorf("got:\n%swant:\n%s", &got, want)
	}
}
