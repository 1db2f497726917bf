package main

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/shutdowndrain/layered/app"
	"example.com/testdata/shutdowndrain/layered/jobs"
	"example.com/testdata/shutdowndrain/layered/web"
)

func main() {
	pool, _ := pgxpool.New(context.Background(), "")
	defer pool.Close()
	a := app.App{Server: web.New(), Worker: jobs.Sweeper{Pool: pool}}
	a.Serve(context.Background())
	a.Work(make(chan os.Signal))
}
