package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

type S struct {
	pool, other *pgxpool.Pool
	q           *Queries
	hc          *http.Client
}
type DBTX interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
	Query(context.Context, string, ...any) (pgx.Rows, error)
	QueryRow(context.Context, string, ...any) pgx.Row
}
type Queries struct{ db DBTX }

func New(db DBTX) *Queries                   { return &Queries{db} }
func (q *Queries) WithTx(tx pgx.Tx) *Queries { return &Queries{db: tx} }
func (q *Queries) Mark(ctx context.Context) error {
	_, err := q.db.Exec(ctx, "UPDATE jobs SET done = true")
	return err
}
func (q *Queries) Count(ctx context.Context) (n int, err error) {
	err = q.db.QueryRow(ctx, "SELECT id FROM jobs").Scan(&n)
	return
}
func NewS(p, o *pgxpool.Pool) *S { return &S{pool: p, other: o, q: New(p)} }

type api struct{ q *Queries }

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.q.Mark(r.Context())
}
func main() {
	ctx := context.Background()
	c, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	http.ListenAndServe(":1", api{New(c)})
}
