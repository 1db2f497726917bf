package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/clean/guide/config"
)

// NewPool opens the service's one pool and fails if the database does not answer.
func NewPool(settings config.DB) (*pgxpool.Pool, error) {
	pc, err := pgxpool.ParseConfig(settings.URL)
	if err != nil {
		return nil, fmt.Errorf("read database address: %w", err)
	}
	pc.MaxConns, pc.MinConns = settings.MaxConns, settings.MinConns
	pc.MaxConnLifetime = settings.Lifetime
	pc.HealthCheckPeriod = 20 * time.Second

	p, err := pgxpool.NewWithConfig(context.Background(), pc)
	if err != nil {
		return nil, fmt.Errorf("open pool: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if err := p.Ping(ctx); err != nil {
		return nil, fmt.Errorf("reach %s: %w", pc.ConnConfig.Host, err)
	}
	return p, nil
}
