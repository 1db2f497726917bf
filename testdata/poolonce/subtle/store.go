package subtle

import (
	"context"
	"log"
	"net/http"

	"github.com/jackc/pgx/v5"
)

type Store struct{ dsn string }

func (s *Store) Touch(ctx context.Context) error {
	conn, err := pgx.Connect(ctx, s.dsn) // want `pgx\.Connect makes a connection that this method drops, as other methods of the type do`
	if err != nil {
		return err
	}
	defer func(c *pgx.Conn) { _ = c.Close(ctx) }(conn)
	return conn.Ping(ctx)
}

func (s *Store) Clear(ctx context.Context) error {
	conn, err := pgx.Connect(ctx, s.dsn) // want `pgx\.Connect makes a connection that this method drops, as other methods of the type do`
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "UPDATE accounts SET balance = 0")
	return err
}

func (s *Store) ServeHTTP(_ http.ResponseWriter, r *http.Request) { log.Print(s.Clear(r.Context())) }
