package driver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
)

const withPassword = "package dsn\n\nimport \"github.com/jackc/pgx/v5\"\n\nvar _, _ = pgx.ParseConfig(\"postgres://ann:hunter2@db\")\n"

func TestCacheServesACopyAtAnotherPath(t *testing.T) {
	p := newProject(t)
	p.cfg.Analyzers = append(append(p.cfg.Analyzers, allRules()...), analyzers.Coverage)
	runIn := func(name string) *driver.Result {
		p.cfg.Dir = filepath.Join(p.Dir, name)
		if _, err := os.Stat(p.cfg.Dir); err != nil {
			must(t, os.CopyFS(p.cfg.Dir, os.DirFS("../../example")))
			p.Write(name+"/dsn/dsn.go", withPassword)
		}
		return p.run()
	}
	runIn("first")
	moved := runIn("second")
	equal(t, "analysed again", p.probe.visited, nil)

	t.Setenv("PGXLINT_CACHE", "off")
	want := runIn("second")
	equal(t, "findings", moved.Findings, want.Findings)
	equal(t, "resources", moved.Resources, want.Resources)
	secrets, err := moved.Secrets()
	must(t, err)
	path := filepath.Join(p.cfg.Dir, "dsn", "dsn.go")
	equal(t, "the file with a password", string(secrets.Mask(path, []byte(withPassword))), strings.Replace(withPassword, "hunter2", "*******", 1))
}
