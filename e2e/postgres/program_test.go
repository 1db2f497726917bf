//go:build linux

package postgres

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/page"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

type side string

const (
	wrong side = "wrong"
	right side = "right"
	fixed side = "fixed" // the wrong example after pgxlint -fix
)

// An example is one package of the program.
type example struct {
	rule  string
	side  side
	decls string
}

func (e example) pkg() string { return e.rule + string(e.side) }
func (e example) dir() string { return string(e.side) + "/" + e.pkg() }

var exportedFunc = regexp.MustCompile(`(?m)^func ([A-Z]\w*)\(`)

// entry is the line of the program's table that hands the example's functions to its scenario.
func (e example) entry() string {
	var funcs []string
	for _, match := range exportedFunc.FindAllStringSubmatch(e.decls, -1) {
		funcs = append(funcs, e.pkg()+"."+match[1])
	}
	return fmt.Sprintf("%q: func(l *scenario.Lab) error { return scenario.%s(l, %s) },\n",
		e.dir(), strings.ToUpper(e.rule[:1])+e.rule[1:], strings.Join(funcs, ", "))
}

// buildProgram compiles the scenarios and all the examples of the rules' pages into one executable.
func buildProgram(t *testing.T, rules []*analyzers.Rule) (string, []example) {
	t.Helper()
	var examples []example
	for _, rule := range rules {
		p, err := page.Parse(rule.Page)
		must(t, err)
		examples = append(examples, example{rule.Name, wrong, p.Wrong}, example{rule.Name, right, p.Right})
		if p.HasFix {
			examples = append(examples, example{rule.Name, fixed, p.Wrong})
		}
	}

	module := scratch.New(t)
	must(t, os.CopyFS(filepath.Join(module.Dir, "scenario"), os.DirFS("scenario")))
	imports := []string{"scenario"}
	var table strings.Builder
	for _, e := range examples {
		module.Declare(e.dir()+"/example.go", e.decls)
		imports = append(imports, e.dir())
		table.WriteString(e.entry())
	}
	module.Declare("main.go", "func main() { scenario.Main(map[string]func(*scenario.Lab) error{\n"+table.String()+"}) }\n", imports...)

	inModule := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.Env = module.Dir, append(os.Environ(), "PGXLINT_CACHE=off")
		return cmd
	}
	pgxlint, program := buildCommand(t), filepath.Join(module.Dir, "program")
	run(t, inModule(pgxlint, "-only=bug", "-fix", "./fixed/...")) // fails if a finding is left
	run(t, inModule("go", "build", "-ldflags=-s -w", "-o", program))
	return program, examples
}

func buildCommand(t *testing.T) string {
	t.Helper()
	pgxlint := filepath.Join(t.TempDir(), "pgxlint")
	run(t, exec.CommandContext(t.Context(), "go", "build", "-C", "../..", "-ldflags=-s -w", "-o", pgxlint, "./cmd/pgxlint"))
	return pgxlint
}
