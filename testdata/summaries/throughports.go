package summaries

import "context"

type Work interface {
	Accounts() Accounts
	Commit(ctx context.Context) error
}

type Accounts interface {
	Add(ctx context.Context) error
}

type Database interface {
	Begin(ctx context.Context) (Work, error)
}

type Timed struct{ Next Database }

type timedWork struct{ Work }

func (t *Timed) Start(ctx context.Context) (Work, error) { // want Start:`^\Qreturns 0: new0; new0: is a summaries.timedWork; new0.Work: holds got2; invoke Begin on $0.Next with $1 giving got2 (error returned)\E$`
	inner, err := t.Next.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &timedWork{inner}, nil
}

func Pass(ctx context.Context, db Database) (Work, error) { // want Pass:`^\Qreturns 0: got0; invoke Begin on $1 with $0 giving got0 (error returned)\E$`
	return db.Begin(ctx)
}

func Chain(ctx context.Context, work Work) error { // want Chain:`^\Qinvoke Accounts on $1 giving got1; invoke Add on got1 with $0 (error returned)\E$`
	return work.Accounts().Add(ctx)
}

func Unit(ctx context.Context, db Database, fn func(Work) error) error { // want Unit:`^\Qinvoke Begin on $1 with $0 giving got1 (error returned); call $2 with got1 (error returned); invoke Commit on got1 with $0 (error returned)\E$`
	work, err := db.Begin(ctx)
	if err != nil {
		return err
	}
	if err := fn(work); err != nil {
		return err
	}
	return work.Commit(ctx)
}
