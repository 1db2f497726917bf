package main

import (
	"os/exec"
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
	scripttest.Run(t, "../../example", map[string]scripttest.Command{}, "PGXVET="+pgxvet)
}
