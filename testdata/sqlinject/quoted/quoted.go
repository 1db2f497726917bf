// Package quoted puts strings that no request is seen to give between SQL quotes.
package quoted

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Shelf struct{ pool *pgxpool.Pool }

func (s *Shelf) Formatted(ctx context.Context, title string) {
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE title = '%s'", title)) // want `^title is put between SQL quotes as it is, so a quote in it breaks the statement or changes it; pass it as an argument$`
}

func (s *Shelf) Joined(ctx context.Context, word string) {
	s.pool.Exec(ctx, "DELETE FROM books WHERE title LIKE '%"+word+"%'") // want `between SQL quotes`
}

func (s *Shelf) Written(ctx context.Context, titles []string) {
	var sql strings.Builder
	sql.WriteString("DELETE FROM books WHERE false")
	for _, title := range titles {
		fmt.Fprintf(&sql, " OR title = '%s'", title) // want `between SQL quotes`
	}
	s.pool.Exec(ctx, sql.String())
}

func (s *Shelf) Batched(title string) *pgx.Batch {
	batch := new(pgx.Batch)
	batch.Queue("DELETE FROM books WHERE title = '" + title + "'") // want `between SQL quotes`
	return batch
}

func (s *Shelf) FromEnvironment(ctx context.Context) {
	s.pool.Exec(ctx, "DELETE FROM books WHERE owner = '"+os.Getenv("OWNER")+"'") // want `between SQL quotes`
}

func (s *Shelf) Accepted(ctx context.Context, title string) {
	sql := "DELETE FROM books WHERE title = '" + title + "'"
	s.pool.Exec(ctx, sql) //pgxlint:ignore sqlinject the titles are ours
}

func (s *Shelf) Argument(ctx context.Context, word string) {
	s.pool.Exec(ctx, "DELETE FROM books WHERE title LIKE $1", "%"+word+"%")
}

func (s *Shelf) Values(ctx context.Context, days int, since time.Time, age time.Duration) {
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE lent < now() - interval '%d days'", days))
	s.pool.Exec(ctx, "DELETE FROM books WHERE lent < '"+since.Format(time.DateOnly)+"'")
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE lent < now() - interval '%s'", age))
}

func (s *Shelf) Doubled(ctx context.Context, title string) {
	s.pool.Exec(ctx, "DELETE FROM books WHERE title = '"+strings.ReplaceAll(title, "'", "''")+"'")
}

func (s *Shelf) Name(ctx context.Context, table string) {
	s.pool.Exec(ctx, "DELETE FROM "+table+" WHERE state = 'lost'")
}

func (s *Shelf) Markers(ctx context.Context, ids []any) {
	markers := make([]string, len(ids))
	for i := range ids {
		markers[i] = fmt.Sprintf("$%d", i+1)
	}
	s.pool.Exec(ctx, "DELETE FROM books WHERE id IN ("+strings.Join(markers, ", ")+")", ids...)
}

func (s *Shelf) mark(ctx context.Context, state string) {
	s.pool.Exec(ctx, "UPDATE books SET state = '"+state+"'")
}

func (s *Shelf) Constants(ctx context.Context) {
	s.mark(ctx, "lost")
	s.mark(ctx, "found")
}
