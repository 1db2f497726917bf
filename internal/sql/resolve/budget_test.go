package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// repeated gives each copy its own number as # and the one before as ^.
func repeated(piece string, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i+1), "^", fmt.Sprint(i)).Replace(piece))
	}
	return text.String()
}

// Each has a fault, and would take exponential or quadratic time and space.
func TestNothingIsClaimedOfWhatTakesTooMuchWork(t *testing.T) {
	for _, sql := range []string{
		"WITH w0 AS (TABLE users)" + repeated(", w# AS (SELECT *, * FROM w^)", 100) + " SELECT age FROM users",
		"SELECT age FROM " + repeated("(SELECT *, * FROM ", 60) + "users" + repeated(") s", 60),
		"SELECT age FROM users" + repeated(" JOIN users u# ON true", 5000),
		"SELECT age FROM users" + repeated(" NATURAL JOIN users u#", 5000),
		"SELECT age FROM users" + repeated(", users u#", 5000),
		"SELECT age FROM users" + repeated(" UNION SELECT id FROM users", 5000),
	} {
		if _, result := resolved(t, sql); !result.Open || len(result.Faults) > 0 {
			t.Errorf("%.80s: got %d columns and %d faults", sql, len(result.Columns), len(result.Faults))
		}
	}
}

func TestALargeStatementIsStillJudged(t *testing.T) {
	for _, sql := range []string{
		"WITH w0 AS (TABLE users)" + repeated(", w# AS (SELECT * FROM w^)", 500) + " SELECT age FROM w500",
		"SELECT age FROM " + repeated("(SELECT * FROM ", 64) + "users" + repeated(") s", 64),
		"SELECT age FROM users" + repeated(" JOIN users u# ON u#.id = users.boss", 100),
		"INSERT INTO users (id, age) VALUES (0, 0)" + repeated(", ($#, 1)", 10000),
	} {
		if _, result := resolved(t, sql); len(result.Faults) != 1 || result.Faults[0].Name != "age" {
			t.Errorf("%.80s: got %+v", sql, result.Faults)
		}
	}
}

func TestViewsCannotDoubleForEver(t *testing.T) {
	s, _ := replay.Run([]replay.Script{{Text: syntax.Template("CREATE TABLE v0 (a int);" + repeated("CREATE VIEW v# AS SELECT *, * FROM v^;", 100))}})
	if v := s.Find("", "v100"); !v.Open || len(v.Columns) > 1600 {
		t.Errorf("got %d columns, open %t", len(v.Columns), v.Open)
	}
}
