package main

import (
	"context"
	"log"
	"net"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
	"google.golang.org/grpc"
)

type carts struct{ pool *pgxpool.Pool }

func register(s grpc.ServiceRegistrar, service *carts) {
	s.RegisterService(&grpc.ServiceDesc{ServiceName: "shop.Carts"}, service)
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close() // want `the pool is closed while a server that uses it still runs`
	lis, err := net.Listen("tcp", ":9090")
	if err != nil {
		log.Fatal(err)
	}
	srv := grpc.NewServer()
	register(srv, &carts{pool})
	go srv.Serve(lis)
	<-ctx.Done()
}
