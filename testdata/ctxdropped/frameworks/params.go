package frameworks

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Params struct {
	HTTPRequest *http.Request
	ID          int64
}

func Delete(pool *pgxpool.Pool, params Params) {
	ctx := context.Background()
	pool.Exec(ctx, "DELETE FROM accounts WHERE id = $1", params.ID) // want `instead of params.HTTPRequest.Context\(\)`
}

func AfterACall(pool *pgxpool.Pool, response *http.Response) {
	pool.Exec(context.Background(), "DELETE FROM accounts WHERE id = $1", response.StatusCode)
}
