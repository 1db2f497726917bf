package twins

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

type DB struct{ readers, writer *pgxpool.Pool }

func (db *DB) Close() {
	db.readers.Close()
	db.writer.Close()
}

func single(cfg *pgxpool.Config) *pgxpool.Config {
	cfg = cfg.Copy()
	cfg.MaxConns = 1
	return cfg
}

func (db *DB) openWriter(ctx context.Context, cfg *pgxpool.Config) (err error) {
	db.writer, err = pgxpool.NewWithConfig(ctx, single(cfg))
	return err
}

func open(ctx context.Context, dsn string) (*DB, error) {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		return nil, err
	}
	db := new(DB)
	if db.readers, err = pgxpool.NewWithConfig(ctx, cfg); err != nil {
		return nil, err
	}
	if err := db.openWriter(ctx, cfg); err != nil {
		return nil, err
	}
	return db, db.readers.Ping(ctx)
}

func openApart(ctx context.Context, primary, replica *pgxpool.Config) (db *DB, err error) {
	db = new(DB)
	if db.readers, err = pgxpool.NewWithConfig(ctx, replica); err != nil {
		return nil, err
	}
	if err := db.openWriter(ctx, primary); err != nil {
		return nil, err
	}
	return db, db.readers.Ping(ctx)
}

func oneDatabase(ctx context.Context, dsn string) error {
	db, err := open(ctx, dsn)
	if err != nil {
		return err
	}
	db.Close()
	return nil
}

func twoDatabases(ctx context.Context, primary, replica *pgxpool.Config) error {
	db, err := openApart(ctx, primary, replica) // want `the pool from openApart is never pinged at start-up`
	if err != nil {
		return err
	}
	db.Close()
	return nil
}

func copyForAnotherHost(ctx context.Context, cfg *pgxpool.Config, host string) error {
	primary, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return err
	}
	defer primary.Close()
	elsewhere := cfg.Copy()
	elsewhere.ConnConfig.Host = host
	replica, err := pgxpool.NewWithConfig(ctx, elsewhere) // want `pool replica is never pinged at start-up`
	if err != nil {
		return err
	}
	defer replica.Close()
	return primary.Ping(ctx)
}
