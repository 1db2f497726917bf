// Package ports has methods of one name and type behind different interfaces.
package ports

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

type (
	Readers interface {
		Drop(ctx context.Context, id string) error
	}
	Partitions interface {
		Drop(ctx context.Context, name string) error
	}
	Index interface {
		Search(ctx context.Context, term string)
		Reindex(ctx context.Context, order string)
	}
	Params interface{ Param(key string) string }
)

type readers struct{ pool *pgxpool.Pool }

func (r readers) Drop(ctx context.Context, id string) error {
	_, err := r.pool.Exec(ctx, "DELETE FROM readers WHERE id = $1", id)
	return err
}

type partitions struct{ pool *pgxpool.Pool }

func (p partitions) Drop(ctx context.Context, name string) error {
	_, err := p.pool.Exec(ctx, "DELETE FROM "+name)
	return err
}

type index struct{ pool *pgxpool.Pool }

func (i index) Search(ctx context.Context, term string) {
	i.pool.Exec(ctx, "SELECT id FROM books WHERE title = '"+term+"'") // want `^term from a request .*\(see ports.go:\d+\)`
}

func (i index) Reindex(ctx context.Context, order string) {
	i.pool.Exec(ctx, "SELECT id FROM books ORDER BY "+order)
}

// checked passes Search on by embedding.
type checked struct{ Index }

func (c checked) Reindex(ctx context.Context, order string) {
	if order == "id" || order == "title" {
		c.Index.Reindex(ctx, order)
	}
}

type form struct{ r *http.Request }

func (f form) Param(key string) string { return f.r.FormValue(key) }

type Service struct {
	readers    Readers
	partitions Partitions
	index      Index
}

func New(pool *pgxpool.Pool) *Service {
	return &Service{readers{pool}, partitions{pool}, checked{index{pool}}}
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.serve(r.Context(), form{r}) }

func (s *Service) serve(ctx context.Context, params Params) {
	s.readers.Drop(ctx, params.Param("id"))
	s.partitions.Drop(ctx, "loans_old")
	s.index.Search(ctx, params.Param("term"))
	s.index.Reindex(ctx, params.Param("order"))
}
