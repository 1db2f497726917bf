package statements

import "github.com/jackc/pgx/v5"

type DB struct{ conn *pgx.Conn }

func (db DB) Run(sql string, args ...any) error { // want Run:`^v5 statement in argument 1$`
	return db.conn.Exec(0, sql, args...)
}

func Run(sql string, db DB, args ...any) error { // want Run:`^v5 statement in argument 0$`
	run := db.Run
	return func() error { return run(sql, args...) }()
}

func Scan(row pgx.Row, dest ...any) error { return row.Scan(dest...) } // want Scan:`^v5 scan$`

func Rewrites(db DB, sql string, args ...any) error {
	args[0] = nil
	return db.Run(sql, args...)
}

func Extends(db DB, sql string, args ...any) error { return db.Run(sql+" LIMIT $9", args...) }
