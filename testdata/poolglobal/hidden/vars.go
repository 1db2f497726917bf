package hidden

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolglobal/hidden/store"
)

type tx interface {
	pgx.Tx
	ID() int
}

type tagged[T any] struct{ id int }

type cache[T any] struct{ byName sync.Map }

type lazy[T any] struct{ make func() T }

type app struct {
	parts struct {
		byName map[string][]chan *pgxpool.Conn
	}
}

var (
	embedded tx                   // want `holds a transaction`
	deep     *app                 // want `holds a connection`
	cached   cache[*pgxpool.Pool] // want `holds a pool`
	phantom  tagged[*pgxpool.Pool]
	factory  lazy[*pgxpool.Pool]
	batch    pgx.Batch

	live        store.Store // want `variable live holds a pool`
	frozen      store.Store
	queries     *store.Queries // want `holds a pool`
	unassigned  store.DBTX
	onlyInTests store.DBTX
	viaLocal    any                     // want `holds a pool`
	closers     []interface{ Close() }  // want `holds a pool`
	registry    = map[string]any{}      // want `holds a pool`
	swapped     atomic.Value            // want `holds a pool`
	nested      struct{ db store.DBTX } // want `holds a pool`
	lastErr     error

	both   = sync.OnceValues(open)                                        // want `holds a pool`
	behind = sync.OnceValue(func() store.Store { return store.New(nil) }) // want `holds a pool`
)

func open() (*pgxpool.Pool, error) { return pgxpool.New(context.Background(), "") }

func Setup(ctx context.Context, pool *pgxpool.Pool) {
	live, frozen, queries = store.New(pool), store.Snapshot(pool), store.NewQueries(pool)
	var db store.DBTX = pool
	viaLocal = db
	closers = append(closers, pool)
	registry["db"] = pool
	swapped.Store(pool)
	nested.db = pool
	lastErr = pool.Ping(ctx)
}
