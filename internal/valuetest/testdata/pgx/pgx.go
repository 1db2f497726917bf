// Package pgx has a few of pgx's declarations and none of its imports, so that it loads at once.
package pgx

type Row interface{ Scan(dest ...any) error }

type Conn struct{}

func (*Conn) Exec(ctx any, sql string, args ...any) error   { panic("not run") }
func (*Conn) QueryRow(ctx any, sql string, args ...any) Row { panic("not run") }

var ErrNoRows error

type ConnConfig struct {
	Host          string
	RuntimeParams map[string]string
}

func ParseConfig(dsn string) (*ConnConfig, error)              { panic("not run") }
func ConnectConfig(ctx any, config *ConnConfig) (*Conn, error) { panic("not run") }
