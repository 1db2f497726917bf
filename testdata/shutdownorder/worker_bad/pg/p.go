package pg

import (
	"context"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

type DB struct{ p *pgxpool.Pool }

func Open(ctx context.Context) (*DB, error) {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return nil, err
	}
	return &DB{pool}, nil
}
func (d *DB) Check(ctx context.Context) error { return d.p.Ping(ctx) }
func (d *DB) Work(ctx context.Context) error {
	_, err := d.p.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}
func (d *DB) Close() error                                     { d.p.Close(); return nil }
func (d *DB) Raw() *pgxpool.Pool                               { return d.p }
func (d *DB) ServeHTTP(w http.ResponseWriter, r *http.Request) { d.Work(r.Context()) }
func (d *DB) Loop(ctx context.Context) {
	for ctx.Err() == nil {
		d.Work(ctx)
	}
}
