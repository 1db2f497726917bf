package tested

import (
	"example.com/xerrors"
	"github.com/jackc/pgx/v5"
)

func library(row pgx.Row) bool {
	return xerrors.Is(row.Scan(), pgx.ErrNoRows) // want `^v5 row$`
}

func missing(find func() error) bool {
	return find() == pgx.ErrNoRows // want `^v5, passed$`
}

func caller(conn *pgx.Conn) bool {
	return missing(func() error { return conn.Exec(0, "q") })
}
