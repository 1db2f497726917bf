// Package routers gets its requests from libraries.
package routers

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"github.com/go-chi/chi/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/routers/shelfpb"
)

type API struct{ pool *pgxpool.Pool }

func (a *API) Mount(router chi.Router) { router.Get("/{shelf:[0-9]+}/{book}/{rest:.*}", a.get) }

func (a *API) get(w http.ResponseWriter, r *http.Request) {
	a.pool.Exec(r.Context(), "DELETE FROM books WHERE shelf = "+chi.URLParam(r, "shelf"))
	a.pool.Exec(r.Context(), "DELETE FROM books WHERE id = "+chi.URLParam(r, "book"))   // want `from a request`
	a.pool.Exec(r.Context(), "DELETE FROM books WHERE note = "+chi.URLParam(r, "rest")) // want `from a request`
}

type Listing struct{ Order string }

func (a *API) List(ctx context.Context, in *connect.Request[Listing]) {
	a.pool.Exec(ctx, "SELECT id FROM books ORDER BY "+in.Msg.Order) // want `^in.Msg.Order from a request`
}

func (a *API) ListByRules(ctx context.Context, in *connect.Request[shelfpb.WithRules]) {
	a.pool.Exec(ctx, "SELECT id FROM books ORDER BY "+in.Msg.Order)
}
