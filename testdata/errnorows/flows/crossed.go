package flows

import (
	"database/sql"

	"github.com/jackc/pgx/v5"
)

func Crossed(native pgx.Row, std interface{ Row() *stdRow }) bool {
	return native.Scan() == sql.ErrNoRows || // want `never equals`
		std.Row().Scan() == pgx.ErrNoRows // want `comes from database/sql`
}
