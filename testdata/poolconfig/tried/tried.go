package tried

import "github.com/jackc/pgx/v5/pgxpool"

func Config(dsn string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	config.MaxConns = 4
	return config, nil
}
