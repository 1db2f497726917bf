package driver_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/pgxlint/pgxlint/internal/driver"
)

func TestLaterRunsAllocateNoBallast(t *testing.T) {
	p := newProject(t, libFile, harmless)
	p.run()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	p.run()
	runtime.ReadMemStats(&after)
	if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; megabytes > 32 {
		t.Errorf("the second run allocated %d MB", megabytes)
	}
}

func TestRunsThatTakeTurnsShareTheirWork(t *testing.T) {
	p := newProject(t, libFile, risky)
	p.cfg.Turn = new(sync.Mutex)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if _, err := driver.Run(t.Context(), p.cfg); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	equal(t, "analysed", p.probe.visited, []string{"lib"})
}

func TestOverlayThatKeepsTheImportsNeedsNoList(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	p := newProject(t, appFile, app, libFile, harmless)
	p.expect()
	realGo, err := exec.LookPath("go")
	must(t, err)
	bin := t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\n[ $1 = env ] && exec '"+realGo+"' \"$@\"\n"), 0o700))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	p.cfg.Overlay = map[string][]byte{filepath.Join(p.Dir, libFile): []byte(risky)}
	p.expect(inApp, inLib)
}

func TestPackageBetweenATestAndItsSubjectIsAnalysedOnce(t *testing.T) {
	const inTest = "lib/outer_test.go:8:12"
	p := newProject(t, appFile, app+"\nfunc Make() lib.T { return 0 }\n", libFile, risky+"\ntype T int\n",
		"lib/export_test.go", "package lib\n\nfunc (T) Added() {}\n",
		"lib/outer_test.go", "package lib_test\n\nimport (\n\"example.com/testdata/app\"\n\"example.com/testdata/lib\"\n)\n\n"+
			"func f() { app.Run() }\n\nfunc g() lib.T { app.Make().Added(); return app.Make() }\n")
	p.expect(inApp, inLib, inTest)
	equal(t, "analysed", p.probe.visited, []string{"app", "lib", "lib", "lib_test"})
	p.expect(inApp, inLib, inTest)
	p.write(libFile, harmless+"\ntype T int\n")
	p.expect()
}
