package names

import (
	"context"
	"fmt"
	"strings"

	sq "github.com/Masterminds/squirrel"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Columns(ctx context.Context, pool *pgxpool.Pool) {
	pool.Query(ctx, "SELECT id, seets FROM trains")                                  // want `"seets".*"seats"`
	pool.Query(ctx, "SELECT label FROM trains ORDER BY label")                       // want `"label".*renamed.*"title"`
	pool.Query(ctx, "SELECT t.livery FROM trains t")                                 // want `"livery".*dropped`
	pool.Query(ctx, "SELECT id FROM trains JOIN yards ON yards.id = yard_id")        // want `"id".*ambiguous`
	pool.Query(ctx, "SELECT solds FROM sales")                                       // want `"solds".*"sold"`
	pool.Query(ctx, "WITH big AS (SELECT id FROM trains) SELECT big.seats FROM big") // want `"seats"`

	pool.Query(ctx, "SELECT ID, Title, ctid, t FROM public.Trains t")
	pool.Query(ctx, "SELECT seats AS room FROM trains ORDER BY room")
	pool.Query(ctx, "SELECT id FROM trains JOIN coaches USING (id)")
	pool.Query(ctx, "SELECT (SELECT city FROM yards WHERE id = yard_id) FROM trains")
	pool.Query(ctx, "SELECT anything FROM trains JOIN rosters ON true")
}

func Tables(ctx context.Context, pool *pgxpool.Pool) {
	pool.Query(ctx, "SELECT id FROM carriages") // want `"carriages".*renamed.*"coaches"`
	pool.Query(ctx, "SELECT id FROM tickest")   // want `"tickest".*"tickets"`
	pool.Query(ctx, "SELECT id FROM river_job")
	pool.Query(ctx, "SELECT pid FROM pg_stat_activity")
}

func Writes(ctx context.Context, pool *pgxpool.Pool, rows pgx.CopyFromSource) {
	pool.Exec(ctx, "INSERT INTO trains (seats) VALUES (1)")                                  // want `for title.*NOT NULL`
	pool.Exec(ctx, "INSERT INTO trains (title) VALUES ('a') ON CONFLICT (title) DO NOTHING") // want `unique`
	pool.CopyFrom(ctx, pgx.Identifier{"tickets"}, []string{"train_id"}, rows)                // want `for holder.*NOT NULL`
	pool.CopyFrom(ctx, pgx.Identifier{"trains"}, []string{"title", "livery"}, rows)          // want `"livery".*dropped`

	pool.Exec(ctx, "INSERT INTO yards (city) VALUES ('a') ON CONFLICT (city) DO UPDATE SET city = excluded.city")
	pool.Exec(ctx, "INSERT INTO signals (id) VALUES (1)")
}

func Built(ctx context.Context, pool *pgxpool.Pool, condition, join string) {
	pool.Query(ctx, fmt.Sprintf("SELECT t.label FROM trains t WHERE %s", condition)) // want `"label"`
	pool.Query(ctx, fmt.Sprintf("SELECT city FROM trains %s", join))

	query, args, _ := sq.Update("trains").Set("livery", "red").PlaceholderFormat(sq.Dollar).ToSql() // want `"livery"`
	pool.Exec(ctx, query, args...)
}

// BetweenTwoSchemas sends DDL, so the schema is not yet the final one.
func BetweenTwoSchemas(ctx context.Context, tx pgx.Tx) {
	tx.Exec(ctx, "UPDATE trains SET label = trim(label)")
	tx.Exec(ctx, "CREATE INDEX ON trains (seats)")
}

func OptionalItems(ctx context.Context, pool *pgxpool.Pool, paint, rename bool) {
	var sets []string
	if paint {
		sets = append(sets, "livery = 'red'") // want `"livery"`
	}
	if rename {
		sets = append(sets, "title = 'a'")
	} else {
		sets = append(sets, "title = 'b'")
	}
	pool.Exec(ctx, "UPDATE trains SET "+strings.Join(sets, ", ")+" WHERE id = 1")
}

func EachOfAList(ctx context.Context, pool *pgxpool.Pool) {
	for _, query := range []string{"DELETE FROM tickets", "DELETE FROM carriages"} { // want `"carriages"`
		pool.Exec(ctx, query)
	}
	columns := []string{"city", "title"}
	for i, table := range []string{"yards", "trains"} {
		pool.Exec(ctx, "SELECT "+columns[i]+" FROM "+table)
	}
}
