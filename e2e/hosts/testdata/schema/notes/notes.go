// Package notes stays as it is while the tests change its migrations.
package notes

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Clear is right until a migration renames its column.
func Clear(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "UPDATE notes SET body = ''")
	return err
}

// Untitle is always wrong, so that a host which says nothing does not pass.
func Untitle(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "UPDATE notes SET titel = ''")
	return err
}
