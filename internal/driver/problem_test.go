package driver_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

func TestPackagesAtFault(t *testing.T) {
	const inOther = "other/other.go:3:13"
	t.Setenv("GOPROXY", "off")
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "no-such-compiler")
	for name, test := range map[string]struct {
		lib      string
		problems []string // a part of each
		findings []string
	}{
		"type error":   {risky + "var _ = undefined\n", []string{"lib: not analysed: lib/lib.go:4:9: undefined: undefined"}, []string{inApp, inLib}},
		"syntax error": {risky + "func (\n", []string{"lib: not analysed: lib/lib.go:4:8: expected"}, []string{inApp, inLib}},
		"broken head":  {"library lib\n", []string{"expected 'package'"}, nil},
		"missing import": {
			"package lib\nimport \"example.com/testdata/gen\"\nfunc Do() { panic(1) }\nfunc Other() { gen.Do() }\n",
			[]string{"gen: lib/lib.go:2:8: this package has no Go files; run go generate?"}, []string{inApp, inLib},
		},
		"missing import for side effects": {
			"package lib\nimport _ \"example.com/testdata/gen\"\nfunc Do() { panic(1) }\n",
			[]string{"gen: lib/lib.go:2:8: "}, []string{inApp, inLib},
		},
		"missing embed": {
			"package lib\nimport _ \"embed\"\nfunc Do() { panic(1) }\n\n//go:embed page.html\nvar page string\n",
			[]string{"lib: lib/lib.go:5:12: pattern page.html: no matching files found"}, []string{inApp, inLib},
		},
		"import cycle": {
			"package lib\n\nimport _ \"example.com/testdata/app\"\n",
			[]string{"import cycle", "import cycle"}, nil,
		},
		"cgo needs a compiler": {cgoStructures, []string{"lib needs cgo"}, []string{inApp, "lib/lib.go:15:75"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, appFile, app, libFile, test.lib, "other/other.go", risky)
			for range 2 {
				result := p.run()
				equal(t, "findings", p.places(result), append(test.findings, inOther))
				if len(result.Problems) != len(test.problems) {
					t.Fatalf("problems: %v", result.Problems)
				}
				for i, problem := range result.Problems {
					if got := problem.Where + ": " + problem.Cause; !strings.Contains(got, test.problems[i]) {
						t.Errorf("problem %q lacks %q", got, test.problems[i])
					}
				}
			}
			p.Write(libFile, risky)
			p.expect(inApp, inLib, inOther)
		})
	}
}

func TestDirectoriesThatGoRefuses(t *testing.T) {
	p := newProject(t, libFile, risky, "два слова/a.go", risky, "empty/a.go", "", "dangling/notes.txt", "")
	must(t, os.Symlink("nowhere", filepath.Join(p.Dir, "dangling", "a.go")))
	result := p.run()
	equal(t, "findings", p.places(result), []string{inLib})
	var named []string
	for _, problem := range result.Problems {
		named = append(named, strings.TrimPrefix(problem.Where, "example.com/testdata/"))
	}
	equal(t, "packages named", named, []string{"./...", "empty", "два слова"})
}

func TestEmbeddedFileGoesMissing(t *testing.T) {
	p := newProject(t, libFile, "package lib\nimport _ \"embed\"\n\n//go:embed _web/.page\nvar page string\n", "lib/_web/.page", "")
	p.expect()
	p.remove("lib/_web/.page")
	equal(t, "problems", len(p.run().Problems), 1)
}

func TestProblemShowsNoPassword(t *testing.T) {
	// The type checker quotes a constant, and cuts a long one short at any point.
	for padding := 30; padding < 70; padding += 4 {
		dsn := "postgres://" + strings.Repeat("u", padding) + ":hunter2hunter2@db.internal/shop"
		p := newProject(t, libFile, fmt.Sprintf("package lib\nconst dsn = %q\nvar _ int = dsn\n", dsn), appFile, fmt.Sprintf("package app\nvar _ int = %q\n", dsn))
		if problems := p.run().Problems; len(problems) != 2 || strings.Contains(fmt.Sprint(problems), ":hu") {
			t.Errorf("problems: %v", problems)
		}
	}
}

func TestProblemShowsNoUnquotedPassword(t *testing.T) {
	for code, want := range map[string]string{
		"c.Password = 99887766":                "cannot use ... (untyped int constant) as string",
		"const pw = 99887766; c.Password = pw": "cannot use pw (untyped int constant ...) as string",
		"c.Password = Sekret12":                "undefined: ...",
		"c.Password = Sekret12-x":              "undefined: ...",
		"pw := Sekret12; c.Password = pw":      "undefined: ...",
		"*c = config{Password: Sekret12}":      "undefined: ...",
		"open(1, Sekret12)":                    "undefined: ...",
		"c.Password = 12Sekret":                "found ...",
		"open(port, c.Password)":               "undefined: port",
		"c.Port = port":                        "undefined: port",
		"c.Password = read()":                  "undefined: read",
		"c.Password, c.Port = c.Password":      "2 variables but 1 value",
	} {
		p := newProject(t, libFile, "package lib\ntype config struct{ Password string; Port int }\nfunc open(int, string) {}\nfunc _(c *config) { "+code+" }\n")
		if problems := p.run().Problems; len(problems) != 1 || !strings.Contains(problems[0].Cause, want) {
			t.Errorf("%s: got %v, want %q", code, problems, want)
		}
	}
}

func TestAnalyzerFailures(t *testing.T) {
	p := newProject(t, appFile, app, libFile, risky, "lib/lib_test.go", "package lib\n")
	p.cfg.Analyzers = append(p.cfg.Analyzers, &analysis.Analyzer{Name: "frail", Doc: "frail", Run: func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "app" {
			panic("gave up")
		}
		pass.Report(analysis.Diagnostic{Pos: pass.Files[0].Package, Category: analyzers.FailureCategory, Message: "too hard"})
		return nil, nil
	}})
	for range 2 {
		result := p.run()
		equal(t, "findings", p.places(result), []string{inLib})
		equal(t, "problems", result.Problems, []driver.Problem{
			{"example.com/testdata/app", "not analysed: frail failed: gave up", filepath.Join(p.Dir, "app", "app.go"), 1},
			{filepath.FromSlash("lib/lib.go:1"), "too hard", filepath.Join(p.Dir, "lib", "lib.go"), 1},
		})
	}
}

func TestRunsThatCannotStart(t *testing.T) {
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("GOPROXY", "off")
	for name, test := range map[string]struct {
		spoil func(*project)
		want  string
	}{
		"no module":         {func(p *project) { p.remove("go.mod") }, "no Go module"},
		"broken go.mod":     {func(p *project) { p.Write("go.mod", "modul x\n") }, "go.mod:1"},
		"go.mod is too new": {func(p *project) { p.Write("go.mod", "module x\ngo 1.99\n") }, "requires go >= 1.99"},
		"no Go files":       {func(p *project) { p.remove(libFile) }, `"./..." matches no packages`},
		"no such directory": {func(p *project) { p.cfg.Patterns = []string{"./lib", "./nowhere"} }, `"./nowhere" matches no packages`},
		"no such tree":      {func(p *project) { p.cfg.Patterns = []string{"./nowhere/..."} }, `"./nowhere/..." matches no packages`},
		"no such package":   {func(p *project) { p.cfg.Patterns = []string{"example.com/other"} }, `"example.com/other" matches no packages`},
		"no go command":     {func(p *project) { p.t.Setenv("PATH", "") }, "cannot run go"},
		"Go is too new": {func(p *project) {
			p.Write("bin/go", "#!/bin/sh\necho '{\"GOMOD\": \"go.mod\", \"GOVERSION\": \"go1.99.2\"}'\n")
			must(p.t, os.Chmod(filepath.Join(p.Dir, "bin", "go"), 0o700))
			p.t.Setenv("PATH", filepath.Join(p.Dir, "bin"))
		}, "builds with go1.99, but pgxlint was built with go1."},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, libFile, risky)
			test.spoil(p)
			_, err := driver.Run(t.Context(), p.cfg)
			if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %q, want one line with %q", err, test.want)
			}
		})
	}
}

func TestCancelledRunLeavesTheCacheSound(t *testing.T) {
	p := newProject(t, appFile, app, libFile, risky)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cfg := p.cfg
	cfg.Analyzers = []*analysis.Analyzer{p.probe.analyzer()}
	cfg.Analyzers[0].Requires = []*analysis.Analyzer{{Name: "cancel", Doc: "cancel", Run: func(*analysis.Pass) (any, error) {
		cancel()
		return nil, nil
	}}}
	if _, err := driver.Run(ctx, cfg); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	p.cfg.Analyzers = []*analysis.Analyzer{(&probe{builtin: "panic"}).analyzer()} // the first may still be at work
	p.probe = new(probe)
	p.expect(inApp, inLib)
}

// frailSurvey is the result of an analyzer that cannot survey one package.
type frailSurvey struct{ Package string }

func (*frailSurvey) AFact() {}

func (f *frailSurvey) Contribute(*moduleview.Survey) {
	if f.Package == "other" {
		panic("gave up")
	}
}

func TestSurveyFailsOutsideThePatterns(t *testing.T) {
	module := scratch.New(t)
	module.Write("other/other.go", "package other\n")
	module.Declare("db/db.go", `func Sort(ctx context.Context, pool *pgxpool.Pool, by string) { pool.Exec(ctx, "SELECT 1 ORDER BY "+by) }`)
	rules, err := analyzers.Lookup("sqlinject")
	must(t, err)
	frail := &analysis.Analyzer{
		Name: "frail", Doc: "frail", FactTypes: []analysis.Fact{new(frailSurvey)}, ResultType: reflect.TypeFor[*frailSurvey](),
		Run: func(pass *analysis.Pass) (any, error) { return &frailSurvey{pass.Pkg.Name()}, nil },
	}
	result, err := driver.Run(t.Context(), driver.Config{
		Dir: module.Dir, Patterns: []string{"./db"}, NoWorkspace: true, Analyzers: []*analysis.Analyzer{rules[0].Analyzer, frail},
	})
	must(t, err)
	if len(result.Problems) != 1 || !strings.Contains(result.Problems[0].Cause, "other: the survey for the module view failed: gave up") {
		t.Errorf("problems: %v", result.Problems)
	}
}
