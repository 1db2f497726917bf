package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pgxlint/pgxlint/internal/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pgxvet": main}) }

func TestScripts(t *testing.T) {
	pgxvet, err := exec.LookPath("pgxvet")
	if err != nil {
		t.Fatal(err)
	}
	standIn, err := filepath.Abs(filepath.Join("testdata", "pgx"))
	if err != nil {
		t.Fatal(err)
	}
	// pgxvet reads every dependency from source in each script, so one that is not about pgx itself starts with "small-pgx".
	smallPgx := func(ts *testscript.TestScript, _ bool, _ []string) {
		ts.Check(ts.Exec("go", "mod", "edit", "-replace=github.com/jackc/pgx/v5="+standIn))
	}
	scripttest.Run(t, "../../example", map[string]scripttest.Command{"small-pgx": smallPgx}, "PGXVET="+pgxvet)
}
