package rpc

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
	"google.golang.org/grpc"

	"example.com/testdata/poolonce/rpc/pb"
)

type dialing struct {
	pb.UnimplementedCartsServer
	dsn string
}

func (s *dialing) Purge(ctx context.Context, _ *pb.PurgeRequest) (*pb.PurgeResponse, error) {
	pool, err := pgxpool.New(ctx, s.dsn) // want `pgxpool\.New makes a pool for every request`
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	tag, err := pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	return &pb.PurgeResponse{Removed: tag.RowsAffected()}, err
}

func RegisterDialing(s *grpc.Server, dsn string) {
	pb.RegisterCartsServer(s, &dialing{dsn: dsn})
}

type pooled struct {
	pb.UnimplementedCartsServer
	pool *pgxpool.Pool
}

func (s *pooled) Purge(ctx context.Context, _ *pb.PurgeRequest) (*pb.PurgeResponse, error) {
	tag, err := s.pool.Exec(ctx, "DELETE FROM carts WHERE expires_at < now()")
	return &pb.PurgeResponse{Removed: tag.RowsAffected()}, err
}

func RegisterPooled(ctx context.Context, dsn string, s *grpc.Server) (func(), error) {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		return nil, err
	}
	pb.RegisterCartsServer(s, &pooled{pool: pool})
	return pool.Close, nil
}
