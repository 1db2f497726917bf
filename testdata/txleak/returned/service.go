package returned

import (
	"context"
	"errors"

	"example.com/testdata/txleak/returned/store"
)

var ErrBadID = errors.New("bad id")

func Bare(ctx context.Context, s *store.Store, id int64) error {
	tx, err := s.Start(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func BareNoRollback(ctx context.Context, s *store.Store, id int64) error {
	tx, err := s.Start(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 30`
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func Funcs(ctx context.Context, s *store.Store, id int64) error {
	tx, commit, rollback, err := s.Prepare(ctx)
	if err != nil {
		return err
	}
	defer rollback()
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	return commit(ctx)
}

func FuncsRollbackDropped(ctx context.Context, s *store.Store, id int64) error {
	tx, commit, _, err := s.Prepare(ctx) // want `transaction tx is neither committed nor rolled back before the return on line 53`
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = balance - 1 WHERE id = $1", id); err != nil {
		return err
	}
	return commit(ctx)
}

func InStruct(ctx context.Context, s *store.Store, id int64) error {
	u, err := s.NewUnit(ctx)
	if err != nil {
		return err
	}
	defer u.Discard(ctx)
	if err := u.Debit(ctx, id); err != nil {
		return err
	}
	return u.Save(ctx)
}

func InStructNoDiscard(ctx context.Context, s *store.Store, id int64) error {
	u, err := s.NewUnit(ctx) // want `the transaction in u is neither committed nor rolled back before the return on line 76`
	if err != nil {
		return err
	}
	if err := u.Debit(ctx, id); err != nil {
		return err
	}
	return u.Save(ctx)
}

func BehindInterface(ctx context.Context, s *store.Store, id int64) error {
	w, err := s.NewWork(ctx)
	if err != nil {
		return err
	}
	defer w.Discard(ctx)
	if err := w.Debit(ctx, id); err != nil {
		return err
	}
	return w.Save(ctx)
}

func BehindInterfaceEarlyReturn(ctx context.Context, s *store.Store, id int64) error {
	w, err := s.NewWork(ctx) // want `the transaction in w is neither committed nor rolled back before the return on line 99`
	if err != nil {
		return err
	}
	if id <= 0 {
		return ErrBadID
	}
	defer w.Discard(ctx)
	if err := w.Debit(ctx, id); err != nil {
		return err
	}
	return w.Save(ctx)
}
