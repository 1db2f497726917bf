package wider

import (
	"context"
	"fmt"

	sq "github.com/Masterminds/squirrel"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Gap(ctx context.Context, pool *pgxpool.Pool) {
	pool.Exec(ctx, "UPDATE trains SET seats = $1 WHERE id = $3", 1, 2, 3) // want `has \$3 but no \$2`
}

func Named(ctx context.Context, pool *pgxpool.Pool, given pgx.NamedArgs, key string) {
	const query = "UPDATE trains SET seats = @seats WHERE id = @id"
	pool.Exec(ctx, query, pgx.NamedArgs{"seats": 1, "id": 2})
	pool.Exec(ctx, query, pgx.NamedArgs{"seat": 1, "id": 2})                   // want `no "seats" for @seats, so pgx sends NULL for it; is "seat" meant`
	pool.Exec(ctx, query, pgx.StrictNamedArgs{"id": 2})                        // want `so the statement fails`
	pool.Exec(ctx, "DELETE FROM trains WHERE id = $1", pgx.NamedArgs{"id": 2}) // want `NamedArgs does not supply`
	pool.Exec(ctx, query, given)
	pool.Exec(ctx, query, pgx.NamedArgs{key: 1, "id": 2})
	pool.Exec(ctx, "SELECT 1 FROM tickets WHERE stops @> @stops AND holder <> 'a@b'", pgx.NamedArgs{"stops": nil})

	later := pgx.NamedArgs{"id": 2}
	later["seats"] = 1
	pool.Exec(ctx, query, later)
}

func Unspread(ctx context.Context, pool *pgxpool.Pool, ids []any) {
	pool.Exec(ctx, "DELETE FROM trains WHERE id = $1 OR id = $2", ids) // want `write \.\.\. after the slice`
	pool.Exec(ctx, "DELETE FROM trains WHERE id = ANY($1)", ids)
}

func Wrapper(ctx context.Context, pool *pgxpool.Pool, sql string, args ...any) {
	pool.Exec(ctx, sql, args) // want `passed as one argument`
}

func Built(ctx context.Context, pool *pgxpool.Pool, id int64, condition string) {
	pool.Exec(ctx, fmt.Sprintf("DELETE FROM trains WHERE id = %d", id), id)         // want `takes no arguments but is given 1`
	pool.Exec(ctx, "DELETE FROM trains WHERE id = $1 AND seats = $2"+condition, id) // want `takes 2 arguments`
	pool.Exec(ctx, "DELETE FROM trains WHERE "+condition, id)
	pool.Exec(ctx, fmt.Sprintf("DELETE FROM trains WHERE id = $%d", id), id)
}

func Squirrel(ctx context.Context, pool *pgxpool.Pool, given sq.StatementBuilderType) {
	query, args, _ := sq.Delete("trains").Where(sq.Eq{"id": 1}).ToSql()
	pool.Exec(ctx, query, args...) // want `squirrel marks the arguments with \?`
	query, args, _ = sq.Delete("trains").Where(sq.Eq{"id": 1}).PlaceholderFormat(sq.Dollar).ToSql()
	pool.Exec(ctx, query, args...)
	query, args, _ = given.Delete("trains").Where(sq.Eq{"id": 1}).ToSql()
	pool.Exec(ctx, query, args...)
	query, args, _ = sq.Delete("trains").ToSql()
	pool.Exec(ctx, query, args...)
	query, args, _ = sq.Delete("trains").Where(sq.Eq{"yard_id": nil}).ToSql()
	pool.Exec(ctx, query, args...)
}

func key(id int64) pgx.NamedArgs { return pgx.NamedArgs{"id": id} }

func FromHelper(ctx context.Context, pool *pgxpool.Pool) {
	const query = "UPDATE trains SET seats = @seats WHERE id = @id"
	pool.Exec(ctx, query, key(1)) // want `no "seats"`
	args := key(1)
	args["seats"] = 2
	pool.Exec(ctx, query, args)
}
