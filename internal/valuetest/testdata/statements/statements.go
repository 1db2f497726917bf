package statements

import (
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

type DB struct{ conn *pgx.Conn }

func (db DB) Run(sql string, args ...any) error { // want Run:`^v5 sends \{\$1\} with \$2\.\.\.$`
	return db.conn.Exec(0, sql, args...)
}

func Run(sql string, db DB, args ...any) error { // want Run:`^v5 sends \{\$0\} with \$2\.\.\.$`
	run := db.Run
	return func() error { return run(sql, args...) }()
}

func Scan(row pgx.Row, dest ...any) error { return row.Scan(dest...) } // want Scan:`^reads \$0 into \$1\.\.\.$`

func Rewrites(db DB, sql string, args ...any) error { // want Rewrites:`^v5 sends \{\$1\} with \?$`
	args[0] = nil
	return db.Run(sql, args...)
}

func Extends(db DB, sql string, args ...any) error { // want Extends:`^v5 sends \{\$1\} LIMIT \$9 with \$2\.\.\.$`
	return db.Run(sql+" LIMIT $9", args...)
}

func Complete(db DB) error { return db.Run("DELETE FROM t WHERE id = $1", 1) }

func Listing(table string, limit int, all bool) string { // want Listing:`^returns SELECT a FROM \{\$0\}\{\| LIMIT \{0\}\}$`
	query := "SELECT a FROM " + table
	if !all {
		query += fmt.Sprintf(" LIMIT %d", limit)
	}
	return query
}

func Rows(n int) string { // want Rows:`^returns INSERT INTO t VALUES \(0\)\{any of , \(\{0\}\)\}$`
	var query strings.Builder
	query.WriteString("INSERT INTO t VALUES (0)")
	for i := 0; i < n; i++ {
		fmt.Fprintf(&query, ", (%d)", i)
	}
	return query.String()
}

// Secret has no fact, since facts are stored.
func Secret() string { return "hunter2" }
