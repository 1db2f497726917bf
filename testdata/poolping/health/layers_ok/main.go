package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolping/health/store"
	"example.com/testdata/poolping/health/web"
)

func main() {
	ctx := context.Background()
	pool, _ := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	service := store.NewService(store.New(pool))
	if err := service.Ping(ctx); err != nil {
		log.Fatal(err)
	}
	log.Print(http.ListenAndServe(":0", web.Router(web.NewHandler(service))))
}
