package endpoint

import (
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Ready(r *http.Request) (string, error) {
	pool, err := pgxpool.New(r.Context(), os.Getenv("DATABASE_URL")) // want `for every request`
	if err != nil {
		return "", err
	}
	defer pool.Close()
	return "ready", pool.Ping(r.Context())
}
