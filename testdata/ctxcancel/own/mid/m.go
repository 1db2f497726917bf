package mid

import (
	"context"
	"fmt"
	"log"

	"example.com/testdata/ctxcancel/own/low"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Finish(v context.CancelFunc) { low.End(v) }
func Note(v context.CancelFunc)   { low.Note(v) }
func Always(v context.CancelFunc, q bool) {
	if !q {
		log.Print("end")
	}
	low.End(v)
}
func Maybe(v context.CancelFunc, q bool) {
	if q {
		return
	}
	low.End(v)
}

type H struct{ *low.Handle }
type I interface {
	Done()
	Name() string
}

func Open(ctx context.Context, p *pgxpool.Pool) (*H, error) {
	h, err := low.Open(ctx, p)
	if err != nil {
		return nil, fmt.Errorf("open: %w", err)
	}
	return &H{h}, nil
}
func OpenI(ctx context.Context, p *pgxpool.Pool) (I, error) {
	h, err := low.Open(ctx, p)
	if err != nil {
		return nil, err
	}
	return h, nil
}
func WithCleanup(ctx context.Context, p *pgxpool.Pool) (string, func(), error) {
	h, err := low.Open(ctx, p)
	if err != nil {
		return "", nil, err
	}
	return h.Name(), h.Done, nil
}
