package serving

import (
	"context"
	"log"
	"net/http"
	"os"
	"sync"

	"github.com/golang-migrate/migrate/v4"
	"github.com/jackc/pgx/v5/pgxpool"
)

func serve(pool *pgxpool.Pool) {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { _ = pool.Ping(r.Context()) })
	log.Print(http.ListenAndServe(":0", mux))
}

func upgrade(m *migrate.Migrate) { log.Print(m.Up()) }

func After(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	go serve(pool)
	upgrade(m) // want `upgrade migrates the schema after the start of the server`
	<-ctx.Done()
}

func Beside(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	go upgrade(m) // want `upgrade migrates the schema beside the start of the server`
	serve(pool)
}

func InOneGroup(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	var all sync.WaitGroup
	all.Go(func() { upgrade(m) }) // want `beside`
	all.Go(func() { serve(pool) })
	all.Wait()
}

func Before(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	upgrade(m)
	go serve(pool)
}

func Awaited(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	var migrating sync.WaitGroup
	migrating.Go(func() { upgrade(m) })
	migrating.Wait()
	serve(pool)
}

func ServerWaits(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	migrated := make(chan struct{})
	go func() { <-migrated; serve(pool) }()
	upgrade(m)
	close(migrated)
}

func ProbesFirst(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	go serve(pool)
	upgrade(m)
	serve(pool)
}

func MetricsOnly(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	go http.ListenAndServe(":0", http.NewServeMux())
	upgrade(m)
}

func ByCommand(ctx context.Context, pool *pgxpool.Pool, m *migrate.Migrate) {
	if len(os.Args) == 1 {
		serve(pool)
	}
	if len(os.Args) > 1 {
		upgrade(m)
	}
}
