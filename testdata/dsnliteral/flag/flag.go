package flag

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Open(ctx context.Context, host string, live bool) (*pgxpool.Pool, error) {
	password := "s3cret"
	if live == false {
		password = "test"
	}
	return pgxpool.New(ctx, "postgres://app:"+password+"@"+host) // want `password is written in the source`
}
