// Package utility sends commands that take no arguments.
package utility

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/jackc/pgx/v5"
)

func Role(ctx context.Context, conn *pgx.Conn, password string) {
	conn.Exec(ctx, "ALTER ROLE app PASSWORD '"+password+"'") // want `; ALTER takes no arguments, so escape it with PgConn.EscapeString$`
}

func EscapedRole(ctx context.Context, conn *pgx.Conn, password string) {
	escaped, _ := conn.PgConn().EscapeString(password)
	conn.Exec(ctx, "ALTER ROLE app PASSWORD '"+escaped+"'")
}

func NamesNoSecret(ctx context.Context, conn *pgx.Conn, password string) {
	conn.Exec(ctx, "ALTER ROLE app PASSWORD '"+cmp.Or(password, "example")+"'") // want `^text is put between SQL quotes`
}

func Notify(ctx context.Context, conn *pgx.Conn, payload string) {
	conn.Exec(ctx, "NOTIFY loans, '"+payload+"'") // want `; call pg_notify with arguments$`
}

func Zone(ctx context.Context, conn *pgx.Conn, zone string) {
	conn.Exec(ctx, "SET timezone = '"+zone+"'") // want `; call set_config with arguments$`
}

func Schema(r *http.Request, conn *pgx.Conn) {
	conn.Exec(r.Context(), "DROP SCHEMA "+r.FormValue("tenant")) // want `; quote a name with pgx.Identifier$`
}

type event struct{ Title string }

func publish(ctx context.Context, conn *pgx.Conn, payload any) {
	text, _ := json.Marshal(payload)
	conn.Exec(ctx, "NOTIFY loans, '"+string(text)+"'") // want `between SQL quotes`
}

func Publish(ctx context.Context, conn *pgx.Conn, title string) { publish(ctx, conn, event{title}) }
