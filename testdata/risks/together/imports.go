// Package together holds findings whose fixes meet. Each must be right alone, and with any of the others.
package together

import (
	"net/http"
)

// The fixes of these both import context.

func Touch(r *http.Request, db database) error {
	tx, err := db.Begin(contextOf(r))
	if err != nil {
		return err
	}
	if _, err := tx.Exec(r.Context(), "SELECT 1"); err != nil {
		return err
	}
	return tx.Commit(r.Context())
}

func Ping(r *http.Request, db database) error {
	conn, err := connect(contextOf(r), db.Config().ConnConfig)
	if err != nil {
		return err
	}
	return conn.Ping(r.Context())
}
