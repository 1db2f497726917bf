package own

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

func TestTableOK(t *testing.T) {
	var p *pgxpool.Pool
	for _, tc := range []struct{ name string }{{"a"}} {
		t.Run(tc.name, func(t *testing.T) {
			ctx := t.Context()
			ctx, v := context.WithTimeout(ctx, time.Second)
			var err error
			_, _ = err, p
			t.Cleanup(func() { v() })
			err = p.Ping(ctx)
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestTableBad(t *testing.T) {
	var p *pgxpool.Pool
	for _, tc := range []struct{ name string }{{"a"}} {
		t.Run(tc.name, func(t *testing.T) {
			ctx := t.Context()
			ctx, v := context.WithTimeout(ctx, time.Second) // want `the cancel func of context\.WithTimeout is discarded`
			var err error
			_, _ = err, p
			_ = v
			err = p.Ping(ctx)
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func regOK(t testing.TB, ctx context.Context, p *pgxpool.Pool) context.CancelFunc {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	t.Cleanup(func() { v() })
	return v
}
func TestRegOK(t *testing.T) {
	var p *pgxpool.Pool
	var err error
	ctx := t.Context()
	_ = ctx
	v := regOK(t, ctx, p)
	if testing.Short() {
		return
	}
	err = p.Ping(ctx)
	v()
	if err != nil {
		t.Fatal(err)
	}
}

func regBad(t testing.TB, ctx context.Context, p *pgxpool.Pool) context.CancelFunc {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p

	return v
}
func TestRegBad(t *testing.T) {
	var p *pgxpool.Pool
	var err error
	ctx := t.Context()
	_ = ctx
	v := regBad(t, ctx, p) // want `cancel func v is not called before the return on line \d+`
	if testing.Short() {
		return
	}
	err = p.Ping(ctx)
	v()
	if err != nil {
		t.Fatal(err)
	}
}
