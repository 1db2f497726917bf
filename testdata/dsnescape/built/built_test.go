package built

import (
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

func testConfig() (*pgxpool.Config, error) {
	return pgxpool.ParseConfig("postgres://app:" + os.Getenv("PASSWORD") + "@db/shop")
}
