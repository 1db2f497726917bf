package built

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	sq "github.com/Masterminds/squirrel"
	"github.com/jackc/pgx/v5/pgxpool"
)

const columns = "id, title"

func MissingSpace(ctx context.Context, pool *pgxpool.Pool, least int) {
	query := "SELECT " + columns + " FROM trains WHERE seats > 0"
	if least > 0 {
		query += " WHERE seats > 1" // want `at "WHERE"`
	}
	pool.Query(ctx, query)
}

func Formatted(ctx context.Context, pool *pgxpool.Pool, table string, limit int) {
	pool.Query(ctx, fmt.Sprintf("SELECT id,, seats FROM %s LIMIT %d", table, limit)) // want `at ","`
	pool.Query(ctx, fmt.Sprintf("SELECT id FROM %s LIMIT %d", table, limit))
	pool.Query(ctx, fmt.Sprintf("SELECT id FROM trains_%d %s", limit, table))
	pool.Query(ctx, fmt.Sprintf("SELECT id, %s FROM trains", table))
	pool.Query(ctx, "SELECT id FROM trains WHERE id IN ("+table)
}

func Buffered(ctx context.Context, pool *pgxpool.Pool, ids []int) {
	var query strings.Builder
	query.WriteString("INSERT INTO coaches (id,) VALUES ") // want `at "\)"`
	for i := range ids {
		if i > 0 {
			query.WriteString(", ")
		}
		fmt.Fprintf(&query, "($%d)", i+1)
	}
	pool.Exec(ctx, query.String())
}

func PiecesThatGoTogether(ctx context.Context, pool *pgxpool.Pool, byTitle, bySeats bool) {
	query := "SELECT id FROM trains"
	if byTitle || bySeats {
		query += " WHERE"
	}
	if byTitle {
		query += " title <> ''"
	}
	if byTitle && bySeats {
		query += " AND"
	}
	if bySeats {
		query += " seats > 0"
	}
	pool.Query(ctx, query)
}

func Trimmed(ctx context.Context, pool *pgxpool.Pool, sets []string) {
	query := "UPDATE trains SET seats = 1, "
	query = strings.TrimSuffix(query, ", ") + " WHERE id = 1"
	pool.Exec(ctx, query)
	query = "UPDATE trains SET seats = 1,"
	pool.Exec(ctx, query[:len(query)-1]+" WHERE id = 1")
	pool.Exec(ctx, "UPDATE trains SET "+strings.Join(sets, ", ")+" WHERE id = 1")
	pool.Exec(ctx, strings.ReplaceAll("DELETE FROM {{table}}", "{{table}}", "trains"))
}

func Joined(ctx context.Context, pool *pgxpool.Pool) {
	conditions := []string{"seats > 0", "title <> ''"}
	pool.Query(ctx, "SELECT id FROM trains WHERE "+strings.Join(conditions, " AND "))
	pool.Query(ctx, "SELECT id FROM trains WHERE "+strings.Join(conditions, ", ")) // want `at ","`
}

func Squirrel(ctx context.Context, pool *pgxpool.Pool) {
	query, args, _ := sq.Select("id").From("trains").Where("seats > > ?", 1).PlaceholderFormat(sq.Dollar).ToSql() // want `at ">"`
	pool.Query(ctx, query, args...)
	query, args, _ = sq.Insert("trains").Columns("title", "seats").Values("a", 1).Suffix("RETURNING id").PlaceholderFormat(sq.Dollar).ToSql()
	pool.Query(ctx, query, args...)
}

//go:embed broken.sql
var broken string

func Embedded(ctx context.Context, pool *pgxpool.Pool) {
	pool.Exec(ctx, broken) // want `at "WHERE"`
}

//go:embed marked.sql
var marked string

func ByteOrderMark(ctx context.Context, pool *pgxpool.Pool) {
	pool.Exec(ctx, marked) // want `starts with a byte-order mark`
	pool.Exec(ctx, strings.TrimPrefix(marked, "\uFEFF"))
}
