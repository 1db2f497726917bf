package decorated

import (
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/observe"
	"example.com/testdata/layers/postgres"
	"example.com/testdata/layers/remote"
	"example.com/testdata/poolglobal/decorated/registry"
)

func Install(pool *pgxpool.Pool) {
	registry.Database = observe.Database(postgres.NewDB(pool)) // want `package-level variable registry.Database holds a pool`
	registry.Rates = &remote.Rates{}
}
