package returned

import (
	"context"

	"example.com/testdata/rowsclose/returned/store"
)

func Bare(ctx context.Context, s *store.Store) (bool, error) {
	rows, err := s.Accounts(ctx)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	return rows.Next(), nil
}

func BareLeftOpen(ctx context.Context, s *store.Store) (bool, error) {
	rows, err := s.Accounts(ctx) // want `the rows are not closed before the return on line \d+`
	if err != nil {
		return false, err
	}
	return rows.Next(), nil
}

func Cleanup(ctx context.Context, s *store.Store) (bool, error) {
	rows, done, err := s.AccountsWithCleanup(ctx)
	if err != nil {
		return false, err
	}
	defer done()
	return rows.Next(), nil
}

func CleanupDropped(ctx context.Context, s *store.Store) (bool, error) {
	rows, _, err := s.AccountsWithCleanup(ctx) // want `the rows are not closed before the return on line \d+`
	if err != nil {
		return false, err
	}
	return rows.Next(), nil
}

func CursorStopped(ctx context.Context, s *store.Store) (bool, error) {
	c, err := s.Cursor(ctx)
	if err != nil {
		return false, err
	}
	defer c.Stop()
	return c.Next(), nil
}

func CursorDrained(ctx context.Context, s *store.Store) (n int, err error) {
	c, err := s.Cursor(ctx)
	if err != nil {
		return 0, err
	}
	for c.Next() {
		n++
	}
	return n, c.Err()
}

func CursorLeftOpen(ctx context.Context, s *store.Store) (bool, error) {
	c, err := s.Cursor(ctx) // want `the rows in c are not closed before the return on line \d+`
	if err != nil {
		return false, err
	}
	return c.Next(), nil
}

func IteratorClosed(ctx context.Context, s *store.Store) (bool, error) {
	it, err := s.Iterator(ctx)
	if err != nil {
		return false, err
	}
	defer it.Close()
	return it.Next(), nil
}

func IteratorDropped(ctx context.Context, s *store.Store) error {
	_, err := s.Iterator(ctx) // want `the rows are discarded, not closed before the return on line \d+`
	return err
}
