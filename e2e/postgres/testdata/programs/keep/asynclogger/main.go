// The audit logger writes in the background.
package main

import (
	"context"
	"fmt"
	"time"

	"example.com/fixes/internal/demo"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Logger struct{ pool *pgxpool.Pool }

func (l *Logger) Info(ctx context.Context, msg string) {
	go func() { demo.Pause(); demo.Print(ctx, l.pool, "SELECT 'audit stored'") }()
}
func job(ctx context.Context, pool *pgxpool.Pool, l *Logger) error {
	ctx, _ = context.WithTimeout(ctx, time.Minute)
	_, err := pool.Exec(ctx, "SELECT 1")
	l.Info(ctx, "done")
	return err
}
func run(ctx context.Context, pool *pgxpool.Pool) {
	fmt.Println(job(ctx, pool, &Logger{pool}))
	time.Sleep(time.Second)
}

func main() { demo.Run(run, "CREATE TABLE t (id int PRIMARY KEY)") }
