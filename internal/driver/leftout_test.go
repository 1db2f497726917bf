package driver_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/load"
)

const importsPgx = "import _ \"github.com/jackc/pgx/v5\"\n"

// expectLeftOut checks the files, each as "file: constraint", as they are found and as they are remembered.
func (p *project) expectLeftOut(want ...string) {
	p.t.Helper()
	for range 2 {
		var got []string
		for _, left := range p.run().LeftOut {
			got = append(got, filepath.ToSlash(left.File[len(p.Dir)+1:])+": "+left.Constraint)
		}
		equal(p.t, "left out", got, want)
	}
}

func TestEachKindOfConstraint(t *testing.T) {
	t.Setenv("GOOS", "linux")
	t.Setenv("CGO_ENABLED", "0")
	const usesPgx = "package lib\n" + importsPgx
	p := newProject(t, libFile, harmless,
		"lib/a.go", "// Licence.\n\n//go:build e2e || slow\n\n"+usesPgx,
		"lib/b_windows.go", "//go:build windows\n"+usesPgx,
		"lib/c_plan9_arm_test.go", "//go:build a || b\n"+usesPgx,
		"lib/d.go", usesPgx+"import \"C\"\n",
		"lib/e_unix.go", "// +build old,!new\n\n"+usesPgx,
		"lib/no_pgx_windows.go", "package lib\nimport _ \"os\"\n",
		"lib/_hidden_windows.go", usesPgx,
	)
	p.expectLeftOut("lib/a.go: e2e || slow", "lib/b_windows.go: windows", "lib/c_plan9_arm_test.go: (a || b) && plan9 && arm", "lib/d.go: cgo", "lib/e_unix.go: old && !new")
	p.cfg.Tests, p.cfg.Tags = false, "e2e,old"
	p.expectLeftOut("lib/b_windows.go: windows", "lib/d.go: cgo")
}

func TestDirectoriesThatAreLeftOutWhole(t *testing.T) {
	const (
		tagged       = "//go:build e2e\n\npackage p\n"
		direct, near = "e2e/lab/lab.go: e2e", "e2e/a_test.go: e2e"
		throughLib   = "tool/tool.go: e2e"
	)
	p := newProject(t, libFile, "package lib\n"+importsPgx,
		"e2e/a_test.go", tagged+"import _ \"example.com/testdata/e2e/lab\"\n",
		"e2e/lab/lab.go", tagged+importsPgx,
		"e2e/testdata/a.go", tagged+importsPgx,
		"inner/go.mod", nestedMod, "inner/a.go", tagged+importsPgx,
		"tool/tool.go", tagged+"import _ \"example.com/testdata/lib\"\n",
	)
	for pattern, want := range map[string][]string{
		"./...":                    {near, direct, throughLib},
		"example.com/testdata/...": {near, direct, throughLib},
		"./...l...":                {direct, throughLib},
		"./lib/...":                nil,
	} {
		p.cfg.Patterns = []string{pattern}
		p.expectLeftOut(want...)
	}

	p.cfg.Patterns = []string{"./..."}
	p.write("e2e/lab/lab.go", tagged, "new/er/a.go", tagged+importsPgx)
	p.expectLeftOut("new/er/a.go: e2e", throughLib)
	p.Write("go.work", "go 1.26.0\n\nuse .\n")
	p.expectLeftOut("new/er/a.go: e2e", throughLib)
}

func TestNoPackageButLeftOutFiles(t *testing.T) {
	p := newProject(t, libFile, "//go:build e2e\n\npackage lib\n"+importsPgx)
	p.age()
	for range 2 { // as found, and as remembered
		_, err := driver.Run(t.Context(), p.cfg)
		empty, ok := errors.AsType[*load.EmptyError](err)
		if !ok {
			t.Fatalf("the error is %v, want an EmptyError", err)
		}
		equal(t, "left out", empty.LeftOut, []load.Constrained{{File: filepath.Join(p.Dir, libFile), Constraint: "e2e"}})
	}
	p.write(libFile, risky)
	p.expect(inLib)
}

func TestNoWorkspace(t *testing.T) {
	p := newProject(t, "go.work", "go 1.26.0\n\nuse .\n", "lib/go.mod", nestedMod, libFile, risky)
	p.cfg.Dir, p.cfg.NoWorkspace = filepath.Join(p.Dir, "lib"), true
	p.expect(inLib)
}
