package pgxpool

import "context"

type Config struct{}

type Pool struct{ state any } // an empty struct would not be followed

func ParseConfig(connString string) (*Config, error)                   { panic("not run") }
func NewWithConfig(ctx context.Context, config *Config) (*Pool, error) { panic("not run") }

func (*Pool) Ping(ctx context.Context) error { panic("not run") }
func (*Pool) Close()                         { panic("not run") }
