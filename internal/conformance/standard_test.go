package conformance

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

// findingLabel expects a finding with some words on its line, always or in the programs that have a trait:
//
//	// txleak: never gets // connbusy(postgres): bad connection
var findingLabel = regexp.MustCompile(`^([a-z]+)(?:\((\w+)\))?: (.+)`)

// The driver is a property of the module, so the same cases are linted in one module for each.
func TestDatabaseSQL(t *testing.T) {
	archives, _ := filepath.Glob("testdata/standard/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no cases")
	}
	for _, program := range []struct {
		driver string
		traits []string
	}{
		{"pgx", []string{"pgx", "postgres"}},
		{"postgres", []string{"pq", "postgres"}},
		{"mysql", []string{"other"}},
	} {
		t.Run(program.driver, func(t *testing.T) {
			module := scratch.New(t)
			module.Declare("cmd/main.go", fmt.Sprintf(`func main() {
				db, err := sql.Open(%q, os.Args[1])
				if err != nil { log.Fatal(err) }
				app.Run(db)
			}`, program.driver), "app")
			names := unpack(t, module, archives)
			findings := module.Lint(defaultRules)
			for _, name := range append(names, "cmd/main.go") {
				checkLabels(t, module, name, findings[path.Dir(name)], program.traits)
			}
		})
	}
}

// unpack writes the files of some archives. A Go file with no package clause is declared, and may use the others' packages.
func unpack(t *testing.T, module scratch.Module, archives []string) (names []string) {
	t.Helper()
	var files []txtar.File
	var dirs []string
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			files, names, dirs = append(files, file), append(names, file.Name), append(dirs, path.Dir(file.Name))
		}
	}
	for _, file := range files {
		if source := string(file.Data); path.Ext(file.Name) != ".go" || strings.Contains("\n"+source, "\npackage ") {
			module.Write(file.Name, source)
		} else {
			module.Declare(file.Name, source, dirs...)
		}
	}
	return names
}

// checkLabels pairs each finding in a file with one label. The words are matched with the message, and "[fix]" after it if there is one.
func checkLabels(t *testing.T, module scratch.Module, name string, findings []finding.Finding, traits []string) {
	t.Helper()
	for i, line := range strings.Split(module.Read(name), "\n") {
		var found []string
		for _, f := range findings {
			if filepath.Base(f.Span.File) == path.Base(name) && f.Span.Start.Line == i+1 {
				found = append(found, f.Rule+": "+f.Message+map[bool]string{true: " [fix]", false: " [no fix]"}[f.Fix != nil])
			}
		}
		for _, comment := range strings.Split(line, " // ")[1:] {
			label := findingLabel.FindStringSubmatch(comment)
			if label == nil || label[2] != "" && !slices.Contains(traits, label[2]) {
				continue
			}
			if at := slices.IndexFunc(found, func(f string) bool { return strings.HasPrefix(f, label[1]+": ") && strings.Contains(f, label[3]) }); at >= 0 {
				found = slices.Delete(found, at, at+1)
			} else {
				t.Errorf("%s:%d: missed %s\n%s", name, i+1, comment, line)
			}
		}
		for _, f := range found {
			t.Errorf("%s:%d: unwanted %s\n%s", name, i+1, f, line)
		}
	}
}

func TestHowTheDriverIsKnown(t *testing.T) {
	const cases = `func Work(db *sql.DB) {
		db.Exec("DELETE FROM jobs WHERE id = ?", 1) // queryargs(postgres): with ?
		db.Exec("SET search_path = app") // poolsession(pooled): through the pool
	}`
	postgres := []string{"postgres", "pooled"}
	for _, test := range []struct {
		name, imports, open string
		traits              []string
	}{
		{"no driver", "", `sql.Open(os.Args[0], "")`, nil},
		{"an import", `import _ "github.com/lib/pq"`, `sql.Open(os.Args[0], "")`, postgres},
		{"a name outranks an import", `import _ "github.com/lib/pq"`, `sql.Open("sqlite3", os.Args[0])`, nil},
		{"two databases", "", `sql.Open("postgres", os.Args[0]); sql.Open("sqlite3", "")`, nil},
		{"a connector", `import "github.com/lib/pq"`, `c, _ := pq.NewConnector(os.Args[0]); sql.OpenDB(c)`, postgres},
		{"one connection", "", `db, _ := sql.Open("postgres", os.Args[0]); db.SetMaxOpenConns(1)`, []string{"postgres"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			module := scratch.New(t)
			module.Write("open/open.go", fmt.Sprintf("package open\nimport (\"database/sql\"; \"os\")\n%s\nfunc Open() { %s }\n", test.imports, test.open))
			module.Declare("store/store.go", cases)
			checkLabels(t, module, "store/store.go", module.Lint(defaultRules)["store"], test.traits)
		})
	}
}

func TestADriverNameThatSqlxLacks(t *testing.T) {
	const (
		open   = `db := sqlx.MustOpen(%q, os.Args[0]) // queryargs(fails): call sqlx.BindDriver` + "\n"
		rebind = `db.Exec(db.Rebind("DELETE FROM jobs WHERE id = ?"), 1)`
	)
	for _, test := range []struct{ name, driver, use, trait string }{
		{"Rebind", "pgx/v5", rebind, "fails"},
		{"a named query", "pgx/v5", `db.NamedExec("DELETE FROM jobs WHERE id = :id", map[string]any{"id": 1})`, "fails"},
		{"a name that it knows", "pgx", rebind, ""},
		{"a name that it is taught", "pgx/v5", `sqlx.BindDriver("pgx/v5", sqlx.DOLLAR);` + rebind, ""},
		{"markers that are asked for", "pgx/v5", `db.Exec(sqlx.Rebind(sqlx.DOLLAR, "DELETE FROM jobs WHERE id = ?"), 1)`, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			module := scratch.New(t)
			module.Declare("store/store.go", "func Work() {\n"+fmt.Sprintf(open, test.driver)+test.use+"}")
			checkLabels(t, module, "store/store.go", module.Lint(defaultRules)["store"], []string{test.trait})
		})
	}
}
