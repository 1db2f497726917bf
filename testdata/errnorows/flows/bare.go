package flows

import (
	"database/sql"

	"github.com/jackc/pgx/v5"
)

type scanner interface{ Scan(...any) error }

func found(row scanner) bool {
	switch row.Scan() {
	case sql.ErrNoRows: // want `never equals`
		return false
	}
	return true
}

func absent(err error) bool {
	return err == sql.ErrNoRows // want `never equals`
}

func Both(row pgx.Row) bool { return found(row) && absent(row.Scan()) }
