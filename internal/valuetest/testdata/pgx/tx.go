package pgx

type Tx interface {
	Begin(ctx any) (Tx, error)
	Commit(ctx any) error
	Rollback(ctx any) error
}

func (*Conn) Begin(ctx any) (Tx, error) { panic("not run") }
