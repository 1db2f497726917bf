// A failure is reported in the background, through an interface.
package main

import (
	"context"
	"fmt"
	"time"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Alerter interface {
	Alert(ctx context.Context, err error)
}
type dbAlerter struct{ pool *pgxpool.Pool }

func (a dbAlerter) Alert(ctx context.Context, err error) {
	go func() { demo.Pause(); demo.Print(ctx, a.pool, "SELECT 'alert stored'") }()
}
func job(ctx context.Context, pool *pgxpool.Pool, a Alerter) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	if _, err := pool.Exec(ctx, "SELECT 1/0"); err != nil {
		a.Alert(ctx, err)
		return err
	}
	cancel()
	return nil
}
func run(ctx context.Context, pool *pgxpool.Pool) {
	fmt.Println(job(ctx, pool, dbAlerter{pool}))
	time.Sleep(time.Second)
}

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
