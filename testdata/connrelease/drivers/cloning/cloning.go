package cloning

import (
	"context"
	"fmt"

	"example.com/testdata/connrelease/drivers"
)

type session struct{ conn drivers.Conn }

func describe(conn drivers.Conn) { fmt.Println(conn) }

// The session is filled after it is read, so the function is evaluated twice,
// and by then it has put a Postgres in an interface itself.
func closesTheClone(ctx context.Context, dsn string, pg *drivers.Postgres) error {
	s := new(session)
	describe(s.conn)
	conn, err := drivers.Open(ctx, "postgres", dsn)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	clone, err := conn.Clone(ctx)
	if err != nil {
		return err
	}
	defer clone.Close(ctx)
	s.conn = pg
	return nil
}
