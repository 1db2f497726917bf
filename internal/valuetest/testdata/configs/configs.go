package configs

import "github.com/jackc/pgx/v5"

func Tune(config *pgx.ConnConfig) { // want Tune:`^takes \[\(tuned timeout\)\]$`
	config.RuntimeParams["statement_timeout"] = "5s"
}

func Connect(ctx any, config *pgx.ConnConfig) { // want Connect:`^takes \[\(\) \(tuned conn timeout\)\]$`
	Tune(config)
	pgx.ConnectConfig(ctx, config)
}

func Parse(dsn string) *pgx.ConnConfig { // want Parse:`^takes \[\], returns parsed\(timeout\)$`
	config, _ := pgx.ParseConfig(dsn + "&statement_timeout=5s")
	return config
}

func Recursive(config *pgx.ConnConfig) { Recursive(config) } // want Recursive:`^takes \[\(escapes\)\]$`
