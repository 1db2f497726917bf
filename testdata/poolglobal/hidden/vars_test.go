package hidden

import (
	"github.com/jackc/pgx/v5/pgxpool"
)

func setup(pool *pgxpool.Pool) { onlyInTests = pool }
