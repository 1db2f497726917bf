package lost

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v4"
	v5 "github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

func annotate(err error) error { return fmt.Errorf("load: %w", err) }

func logged(err error) error {
	println(err)
	return err
}

func spare(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	return annotate(err)
}

type failure struct{ cause error }

func (f *failure) Error() string { return f.cause.Error() }

func hidden(row pgx.Row) error { return &failure{row.Scan()} }

func Tests(row pgx.Row, other func() error) []bool {
	return []bool{
		annotate(row.Scan()) == pgx.ErrNoRows, // want `lost.annotate wraps pgx's error, so this comparison never matches`
		errors.Is(annotate(row.Scan()), pgx.ErrNoRows),
		logged(row.Scan()) == pgx.ErrNoRows,
		spare(row.Scan()) == pgx.ErrNoRows,
		errors.Is(hidden(row), pgx.ErrNoRows),                                 // want `lost.hidden keeps only the text`
		errors.Is(fmt.Errorf("%w: %s", errFailed, row.Scan()), pgx.ErrNoRows), // want `lost.Tests keeps only the text`
		errors.Is(fmt.Errorf("%s: %w", errFailed, row.Scan()), pgx.ErrNoRows),
		errors.Is(errors.Join(hidden(row), other()), pgx.ErrNoRows),
	}
}

var errFailed = errors.New("failed")

func InBranch(err, other error) bool {
	var pgErr *pgconn.PgError
	if errors.As(err, &pgErr) {
		return errors.Is(other, v5.ErrNoRows) ||
			errors.Is(err, v5.ErrNoRows) // want `the error is a PgError here`
	}
	if _, ok := other.(*pgconn.PgError); ok && other == v5.ErrNoRows { // want `the error is a PgError here`
		return true
	}
	return errors.Is(err, v5.ErrNoRows)
}
