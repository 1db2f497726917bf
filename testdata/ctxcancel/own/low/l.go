package low

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
)

func End(v context.CancelFunc) {
	if v != nil {
		v()
	}
}
func Note(v context.CancelFunc) { log.Print(v != nil) }
func Die(z *zap.Logger)         { z.Fatal("dead") }
func Warn(z *zap.Logger)        { z.Warn("hm") }

type Handle struct {
	v    context.CancelFunc
	name string
}

func (h *Handle) Done()        { h.v() }
func (h *Handle) Name() string { return h.name }
func Open(ctx context.Context, p *pgxpool.Pool) (*Handle, error) {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	return &Handle{v: v}, nil
}

type Box[T any] struct {
	V T
	N int
}

func Boxed(ctx context.Context, p *pgxpool.Pool) (*Box[context.CancelFunc], error) {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	return &Box[context.CancelFunc]{V: v}, nil
}

type key struct{}

func Into(ctx context.Context, p *pgxpool.Pool) (context.Context, error) {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	return context.WithValue(ctx, key{}, v), nil
}
func EndFrom(ctx context.Context) {
	if v, ok := ctx.Value(key{}).(context.CancelFunc); ok {
		v()
	}
}

type Closers struct{ fs []func() }

func (c *Closers) Add(f func()) { c.fs = append(c.fs, f) }
func (c *Closers) Run() {
	for _, f := range slices.Backward(c.fs) {
		f()
	}
}
