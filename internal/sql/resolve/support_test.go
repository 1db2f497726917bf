package resolve_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

var shop = sync.OnceValue(func() *schema.Schema {
	s, _ := replay.Run([]replay.Script{{Text: `
		CREATE DOMAIN amount AS bigint;
		CREATE TABLE users (id bigint PRIMARY KEY, name text NOT NULL, mail text, tags text[], boss bigint REFERENCES users ON DELETE SET NULL, fax text);
		CREATE UNIQUE INDEX ON users (mail) WHERE boss IS NULL;
		CREATE TABLE orders (id serial PRIMARY KEY, user_id bigint NOT NULL REFERENCES users, total amount, day date NOT NULL DEFAULT now());
		CREATE TABLE carts (id int);
		CREATE VIEW names AS SELECT id, name FROM users;`,
	}, {Text: "ALTER TABLE users DROP fax; DROP TABLE carts"}})
	s.Functions["label"] = true
	return s
})

var verbs = strings.NewReplacer("%s", syntax.TextHole, "%d", syntax.NumberHole)

// resolved takes a format of Sprintf's.
func resolved(t *testing.T, format string) (*syntax.Statement, *resolve.Result) {
	t.Helper()
	statement := syntax.Read(syntax.Template(verbs.Replace(format)))
	if statement.Err != nil {
		t.Fatalf("%.100s: %v", format, statement.Err)
	}
	return statement, resolve.Statement(statement, shop())
}
