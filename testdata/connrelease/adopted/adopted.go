package adopted

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type listener struct{ conn *pgx.Conn }

// adopt keeps the connection, or closes it if it fails.
func adopt(ctx context.Context, conn *pgx.Conn) (*listener, error) {
	if _, err := conn.Exec(ctx, "LISTEN jobs"); err != nil {
		conn.Close(ctx)
		return nil, err
	}
	return &listener{conn}, nil
}

func adoptOrLeave(ctx context.Context, conn *pgx.Conn) (*listener, error) {
	if _, err := conn.Exec(ctx, "LISTEN jobs"); err != nil {
		return nil, err
	}
	return &listener{conn}, nil
}

type service struct{ listener *listener }

func (s *service) listen(ctx context.Context, dsn string) error {
	conn, err := pgx.Connect(ctx, dsn)
	if err != nil {
		return err
	}
	adopted, err := adopt(ctx, conn)
	if err != nil {
		return err
	}
	s.listener = adopted
	return nil
}

func (s *service) listenAndLeak(ctx context.Context, dsn string) error {
	conn, err := pgx.Connect(ctx, dsn) // want `connection conn is not closed before the return on line \d+`
	if err != nil {
		return err
	}
	adopted, err := adoptOrLeave(ctx, conn)
	if err != nil {
		return err
	}
	s.listener = adopted
	return nil
}
