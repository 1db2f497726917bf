package several

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

func ClosesOneByOne(ctx context.Context, dsns []string) error {
	var pools []*pgxpool.Pool
	for _, dsn := range dsns {
		pool, err := pgxpool.New(ctx, dsn) // want `the pool is one of several, and not all are closed before the return on line 23`
		if err != nil {
			closeAll(pools)
			return err
		}
		pools = append(pools, pool)
	}
	for _, pool := range pools {
		_, err := pool.Exec(ctx, "ANALYZE")
		pool.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

func closeAll(pools []*pgxpool.Pool) {
	for _, pool := range pools {
		pool.Close()
	}
}

func DropsTheEarlier(ctx context.Context, dsns []string) ([]*pgxpool.Pool, error) {
	var pools []*pgxpool.Pool
	for _, dsn := range dsns {
		pool, err := pgxpool.New(ctx, dsn) // want `not all are closed`
		if err != nil {
			return nil, err
		}
		pools = append(pools, pool)
	}
	return pools, nil
}

func ClosesTheEarlier(ctx context.Context, dsns []string) (map[string]*pgxpool.Pool, error) {
	pools := map[string]*pgxpool.Pool{}
	for _, dsn := range dsns {
		pool, err := pgxpool.New(ctx, dsn)
		if err != nil {
			for _, earlier := range pools {
				earlier.Close()
			}
			return nil, err
		}
		pools[dsn] = pool
	}
	return pools, nil
}

func Defers(ctx context.Context, dsns []string) error {
	var pools []*pgxpool.Pool
	defer func() { closeAll(pools) }()
	for _, dsn := range dsns {
		pool, err := pgxpool.New(ctx, dsn)
		if err != nil {
			return err
		}
		pools = append(pools, pool)
	}
	return nil
}

type Shards struct{ pools []*pgxpool.Pool }

func (s *Shards) Open(ctx context.Context, dsns []string) error {
	for _, dsn := range dsns {
		pool, err := pgxpool.New(ctx, dsn)
		if err != nil {
			return err
		}
		s.pools = append(s.pools, pool)
	}
	return nil
}

func FailsBeforeItsDefer(ctx context.Context, dsn string) error {
	pool, err := pgxpool.New(ctx, dsn) // want `the pool is not closed before the return`
	if err != nil {
		return err
	}
	if err := pool.Ping(ctx); err != nil {
		return err
	}
	defer pool.Close()
	return nil
}
