package driver_test

import (
	"fmt"
	"go/token"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// stock returns the findings of the loader and checker that pgxvet is made of.
func stock(t *testing.T, cfg driver.Config) []string {
	t.Helper()
	return stockFindings(t, cfg, stockLoad(t, cfg, packages.LoadAllSyntax))
}

// stockOnOwnCode is [stock] with the types of dependencies taken from the compiler, which is several times as fast.
// They then have no facts, so it suits a module that depends on pgx alone.
func stockOnOwnCode(t *testing.T, cfg driver.Config) []string {
	t.Helper()
	own := stockLoad(t, cfg, packages.LoadSyntax)
	isDependency := func(_ string, pkg *packages.Package) bool { return !strings.HasPrefix(pkg.PkgPath, scratch.Path) }
	for _, pkg := range slices.Collect(packages.Postorder(own)) {
		maps.DeleteFunc(pkg.Imports, isDependency)
	}
	return stockFindings(t, cfg, own)
}

func stockLoad(t *testing.T, cfg driver.Config, mode packages.LoadMode) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{
		Mode: mode | packages.NeedModule, Dir: cfg.Dir, Tests: cfg.Tests, BuildFlags: []string{"-tags=" + cfg.Tags},
	}, cfg.Patterns...)
	must(t, err)
	return pkgs
}

func stockFindings(t *testing.T, cfg driver.Config, pkgs []*packages.Package) []string {
	t.Helper()
	module := sync.OnceValues(func() (*moduleview.Module, error) { return driver.Module(t.Context(), cfg) })
	host := analyzers.Host{Module: func(string) (*moduleview.Module, error) { return module() }}
	graph, err := checker.Analyze(host.WithModule(cfg.Analyzers...), pkgs, nil)
	must(t, err)
	var lines []string
	for _, act := range graph.Roots {
		must(t, act.Err)
		at := func(pos token.Pos) token.Position { return act.Package.Fset.PositionFor(pos, false) }
		for _, d := range act.Diagnostics {
			line := fmt.Sprintln(at(d.Pos).Filename, at(d.Pos).Offset, act.Analyzer.Name, d.Message)
			for _, step := range d.Related {
				line += fmt.Sprintln(at(step.Pos).Filename, at(step.Pos).Offset, step.Message)
			}
			for _, fix := range d.SuggestedFixes {
				for _, edit := range fix.TextEdits {
					line += fmt.Sprintln(at(edit.Pos).Offset, at(max(edit.Pos, edit.End)).Offset, string(edit.NewText))
				}
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// agree checks that the driver finds what stock does.
func agree(t *testing.T, when string, result *driver.Result, want []string) {
	t.Helper()
	equal(t, when+": problems", result.Problems, nil)
	var got []string
	for _, f := range result.Findings {
		line := fmt.Sprintln(f.Span.File, f.Span.Start.Offset, f.Rule, f.Message)
		for _, step := range f.Steps {
			line += fmt.Sprintln(step.Span.File, step.Span.Start.Offset, step.Message)
		}
		if f.Fix != nil {
			for _, edit := range f.Fix.Edits {
				line += fmt.Sprintln(edit.Start, edit.End, edit.Text)
			}
		}
		got = append(got, line)
	}
	equal(t, when+": findings that stock lacks", without(got, want), []string{})
	equal(t, when+": findings that only stock has", without(want, got), []string{})
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(append([]string{}, lines...), func(line string) bool { return slices.Contains(others, line) })
}

func allRules() (all []*analysis.Analyzer) {
	for _, rule := range analyzers.Rules() {
		all = append(all, rule.Analyzer)
	}
	return all
}

func TestAgreesWithStockOnTestdata(t *testing.T) {
	t.Setenv("PGXLINT_CACHE", t.TempDir())
	cfg := driver.Config{Dir: scratch.Testdata(t).Dir, Patterns: []string{"./..."}, Tests: true, Analyzers: allRules()}
	want := stock(t, cfg)
	if len(want) == 0 {
		t.Fatal("testdata has no findings to compare")
	}
	defer driver.TakeAllForEdited()()
	for _, when := range []string{"cold", "warm", "each in its own universe"} {
		if when == "each in its own universe" {
			cfg.Salt = when // the verdicts miss
		}
		result, err := driver.Run(t.Context(), cfg)
		must(t, err)
		agree(t, when, result, want)
	}
}

// In the layered service, facts reach the top through a package that hides db behind a method.
const (
	dbLayer = `package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Ender struct{}

func (Ender) End(ctx context.Context, tx pgx.Tx) { %s }

type Cursor interface{ RiskyNext() }

type Hooks struct{ Before interface{ RiskyCall() } }
`
	repoLayer = `package repo

import "example.com/testdata/db"

type Cursor db.Cursor

func Ender() db.Ender { return db.Ender{} }
func Hooks() db.Hooks { return db.Hooks{} }
`
	serviceLayer = `package service

import (
	"context"

	"example.com/testdata/repo"
	"github.com/jackc/pgx/v5/pgxpool"
)
%s
func Pay%s(ctx context.Context, pool *pgxpool.Pool, cursor repo.Cursor) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer repo.Ender().End(ctx, tx)
	cursor.RiskyNext()
	repo.Hooks().Before.RiskyCall()
	if _, err := tx.Exec(ctx, "DELETE FROM dues"); err != nil {
		print(err)
		return err
	}
	return tx.Commit(ctx)
}
`
)

func TestAgreesWithStockAfterEachEdit(t *testing.T) {
	service := func(name string, blankLines int) string {
		return fmt.Sprintf(serviceLayer, strings.Repeat("\n", blankLines), name)
	}
	p := newProject(t,
		"db/db.go", fmt.Sprintf(dbLayer, "tx.Rollback(ctx)"),
		"db/db_test.go", "package db\n\nfunc RiskyHelper() {}\n",
		"db/outer_test.go", "package db_test\n\nimport (\n\"example.com/testdata/db\"\n\"example.com/testdata/repo\"\n)\n\nfunc f() { db.RiskyHelper(); repo.Ender().End(nil, nil) }\n",
		"repo/repo.go", repoLayer,
		"service/pay.go", service("", 0),
		"service/tagged.go", "//go:build extra\n\n"+service("Tagged", 0))
	p.cfg.Analyzers = append(p.cfg.Analyzers, allRules()...)

	// Each edit is told whether to make its change or to undo it.
	pick := func(on bool, made, undone string) string { return map[bool]string{true: made, false: undone}[on] }
	edits := []struct {
		name  string
		apply func(on bool)
	}{
		{"a helper stops closing", func(on bool) { p.Write("db/db.go", fmt.Sprintf(dbLayer, pick(on, "panic(ctx)", "tx.Rollback(ctx)"))) }},
		{"lines move", func(on bool) { p.Write("service/pay.go", service("", len(pick(on, "...", "")))) }},
		{"a file is added", func(on bool) {
			if p.Write("service/added.go", service("Added", 0)); !on {
				p.remove("service/added.go")
			}
		}},
		{"a package is added", func(on bool) {
			if p.Write("more/service/pay.go", service("", 0)); !on {
				p.remove("more")
			}
		}},
		{"a tag changes", func(on bool) { p.cfg.Tags = pick(on, "extra", "") }},
		{"a setting changes", func(on bool) { p.probe.builtin = pick(on, "print", "panic"); p.cfg.Salt = p.probe.builtin }},
		{"tests are left out", func(on bool) { p.cfg.Tests = !on }},
	}

	random := rand.New(rand.NewPCG(5, 2))
	made := make([]bool, len(edits))
	before := stock(t, p.cfg)
	equal(t, "stock on the module's own code", stockOnOwnCode(t, p.cfg), before)
	agree(t, "at first", p.run(), before)
	changes := 0
	for _, i := range append(random.Perm(len(edits)), random.Perm(len(edits))[:3]...) {
		made[i] = !made[i]
		edits[i].apply(made[i])
		want := stockOnOwnCode(t, p.cfg)
		t.Setenv("PGXLINT_CACHE", "off")
		agree(t, edits[i].name+", cold", p.run(), want)
		t.Setenv("PGXLINT_CACHE", p.cache)
		agree(t, edits[i].name+", after the edit", p.run(), want)
		agree(t, edits[i].name+", warm", p.run(), want)
		if !slices.Equal(want, before) {
			changes++
		}
		before = want
	}
	if changes < len(edits) {
		t.Errorf("only %d edits changed the findings", changes)
	}
}
