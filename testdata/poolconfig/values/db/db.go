package db

import (
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Option func(*pgxpool.Config)

func WithIdle(d time.Duration) Option { return func(c *pgxpool.Config) { c.MaxConnIdleTime = d } }
func WithMin(n int) Option            { return func(c *pgxpool.Config) { c.MinConns = int32(n) } }
func WithMax(n int) Option            { return func(c *pgxpool.Config) { c.MaxConns = int32(n) } }

func WithSeconds(n time.Duration) Option { return WithIdle(n * time.Second) }

func Apply(...Option) {}

type Settings struct {
	Min, Max int32
	Lifetime time.Duration
	Period   time.Duration
	Timeout  int `default:"5"` // want `the value for ConnectTimeout is a number with no unit`
}

func (s *Settings) Tune(c *pgxpool.Config) {
	s.Period *= time.Second
	c.MinConns, c.MaxConns, c.MaxConnLifetime, c.HealthCheckPeriod = s.Min, s.Max, s.Lifetime, s.Period
	c.ConnConfig.ConnectTimeout = time.Duration(s.Timeout)
}
