package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/txbypass/onepool/store"
	"example.com/testdata/txbypass/onepool/usecase"
)

type logged struct{ usecase.Database }

func (l logged) Begin(ctx context.Context) (usecase.Work, error) {
	log.Print("begin")
	return l.Database.Begin(ctx)
}

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	service := &usecase.Service{Pool: pool, DB: logged{&store.DB{Pool: pool}}, Audit: &store.Audit{Pool: pool}}
	log.Print(service.BesideUnit(ctx))
}
