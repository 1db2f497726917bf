package quoted

import (
	"os"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
)

func seed(t *testing.T, pool *pgxpool.Pool, title string) {
	pool.Exec(t.Context(), "INSERT INTO books (title) VALUES ('"+title+"')")
	(&Shelf{pool}).mark(t.Context(), os.Getenv("STATE"))
}
