package filled

import (
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolglobal/filled/registry"
	"example.com/testdata/poolglobal/filled/store"
)

type fake struct{}

func (fake) Count() int { return 0 }

func Wire(pool *pgxpool.Pool) {
	store.Shared = store.New(pool) // want `package-level variable store.Shared holds a pool`
	store.Shared = store.New(pool)
	registry.Current = store.New(pool)      // want `variable registry.Current holds a pool`
	registry.Use("orders", store.New(pool)) // want `variable registry.hidden holds a pool`
	registry.Check(store.New(pool))
	registry.Fake = fake{}

	// These are reported where they are declared.
	store.Pool = pool
	store.Own = pool
	store.Set(pool)
}
