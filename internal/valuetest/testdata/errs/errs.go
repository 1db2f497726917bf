package errs // want package:`old v5 true`

import (
	"example.com/xerrors"
	"github.com/jackc/pgx/v5"
)

var ErrMissing = pgx.ErrNoRows // want ErrMissing:`^error: v5 row, sentinel$`

type Repo interface {
	Find() error // want Find:`^error: v5 row, port Find$`
}

// Nothing here implements it with a database, so it has no fact.
type Port interface{ Send() error }

type fakePort struct{}

func (fakePort) Send() error { return nil } // want Send:`^error: nil$`

type logged struct{ next Repo }

func (l logged) Find() error { return l.next.Find() } // want Find:`^error: v5 row, port Find$`

type repo struct{ conn *pgx.Conn }

func (r repo) Find() error { return r.conn.QueryRow(0, "q").Scan() } // want Find:`^error: v5 row$`

func Wrapped(r Repo) error { return xerrors.Errorf("find: %w", r.Find()) } // want Wrapped:`^error: wrapped v5 row, wrapped port Find$`

func Quoted(r Repo) error { return xerrors.Errorf("find: %v", r.Find()) } // want Quoted:`^error: quoted v5 row, quoted port Find$`

func Peeled(r Repo) error { return xerrors.Cause(r.Find()) } // want Peeled:`^error: unknown unwrapped$`

func Opened(r Repo) error { return xerrors.Unwrap(r.Find()) } // want Opened:`^error: unknown unwrapped$`

func Retry(conn *pgx.Conn, work func() error) error { // want Retry:`^error: v5, argument 1$`
	if work == nil {
		return conn.Exec(0, "q")
	}
	if work() == nil {
		return Retry(conn, work)
	}
	return work()
}
