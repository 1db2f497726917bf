package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"
)

var app *fx.App

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		for ctx.Err() == nil {
			log.Print(pool.Exec(ctx, "DELETE FROM carts"))
		}
	}()
	<-ctx.Done()
	log.Print(app.Stop(context.Background()))
	pool.Close()
}
