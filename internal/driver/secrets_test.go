package driver_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

func TestSecrets(t *testing.T) { checkSecrets(t, "secrets.txtar", 0) }

func TestSecretsAroundCodeThatDoesNotCompile(t *testing.T) { checkSecrets(t, "illtyped.txtar", 2) }

func TestRunThatShowsNoSourceHidesNoPasswordFromALaterOne(t *testing.T) {
	p := newProject(t, libFile, risky+"const dsn = `postgres://shop:hunter2@db`\n")
	p.cfg.ShowsNoSource = true
	if _, err := driver.Merge(p.run()).Secrets(); err == nil {
		t.Error("a run that did not look for passwords says where they are")
	}

	p.cfg.ShowsNoSource = false
	secrets, err := p.run().Secrets()
	must(t, err)
	if masked := string(secrets.Mask(filepath.Join(p.Dir, libFile), []byte(p.Read(libFile)))); !strings.Contains(masked, "shop:*******@") {
		t.Errorf("after it, the password is not masked: %s", masked)
	}

	for _, p.cfg.ShowsNoSource = range []bool{true, false} {
		p.run()
		equal(t, "analysed again", p.probe.visited, nil)
	}
}

// checkSecrets expects what the archive marks, and no more, to be masked.
func checkSecrets(t *testing.T, name string, problems int) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	must(t, err)
	marked, unmark := regexp.MustCompile(`‹.*?›`), strings.NewReplacer("‹", "", "›", "").Replace
	for _, ending := range []string{"\n", "\r\n"} {
		module := scratch.New(t)
		for _, file := range archive.Files {
			module.Write(file.Name, strings.ReplaceAll(unmark(string(file.Data)), "\n", ending))
		}
		result := module.Run(analyzers.Selection{Only: []string{"dsnliteral"}})
		equal(t, "problems", len(result.Problems), problems)
		secrets, err := result.Secrets()
		must(t, err)
		for _, file := range archive.Files {
			masked := secrets.Mask(filepath.Join(module.Dir, file.Name), []byte(module.Read(file.Name)))
			want := marked.ReplaceAllStringFunc(string(file.Data), func(secret string) string { return strings.Repeat("*", len(unmark(secret))) })
			got := strings.Split(string(masked), ending)
			for i, line := range strings.Split(want, "\n") {
				equal(t, fmt.Sprintf("%s:%d", file.Name, i+1), got[i], line)
			}
		}
	}
}
