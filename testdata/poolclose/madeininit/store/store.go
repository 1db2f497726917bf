package store

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
)

var shared *pgxpool.Pool

func Setup() {
	var err error
	shared, err = pgxpool.New(context.Background(), os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
}

// The pool is made while an imported package is initialised; main never calls Setup.
func init() { Setup() }

func Sweep(ctx context.Context) error {
	_, err := shared.Exec(ctx, "DELETE FROM shelves WHERE units = 0")
	return err
}
