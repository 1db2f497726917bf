// Package rpc is a gRPC service.
package rpc

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/routers/rpc/shelfpb"
)

type Server struct {
	shelfpb.UnimplementedShelfServer

	pool *pgxpool.Pool
}

func (s *Server) List(ctx context.Context, in *shelfpb.ListRequest) (*shelfpb.ListResponse, error) {
	s.pool.Exec(ctx, "SELECT id FROM books WHERE title = '"+in.Title+"'")      // want `^in.Title from a request`
	s.pool.Exec(ctx, "SELECT id FROM books ORDER BY "+in.GetPage().GetOrder()) // want `^text from a request`
	if in.Way == "ASC" || in.GetWay() == "DESC" {
		s.pool.Exec(ctx, "SELECT id FROM books ORDER BY id "+in.GetWay())
	}
	out := &shelfpb.ListResponse{Table: "books"}
	s.Count(ctx, out)
	return out, nil
}

func (s *Server) Count(ctx context.Context, out *shelfpb.ListResponse) {
	s.pool.Exec(ctx, "SELECT count(*) FROM "+out.Table)
}
