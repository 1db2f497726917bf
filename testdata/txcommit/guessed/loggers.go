package guessed

import (
	"context"

	"github.com/jackc/pgx/v5"
)

type Reporter interface {
	Info(message string, args ...any)
	Error(message string, args ...any)
}

// AuditLogger is no logger, whatever its name.
type AuditLogger interface{ Record(error) }

// Journal has a logger's methods, and keeps the errors for its owner.
type Journal struct{ Failures []error }

func (j *Journal) Info(string)     {}
func (j *Journal) Error(err error) { j.Failures = append(j.Failures, err) }

func Logged(ctx context.Context, tx pgx.Tx, report Reporter) error {
	if err := tx.Commit(ctx); err != nil { // want `Commit`
		report.Error("commit", "err", err)
	}
	return nil
}

func Recorded(ctx context.Context, tx pgx.Tx, audit AuditLogger) error {
	if err := tx.Commit(ctx); err != nil {
		audit.Record(err)
	}
	return nil
}

func Kept(ctx context.Context, tx pgx.Tx, journal *Journal) error {
	if err := tx.Commit(ctx); err != nil {
		journal.Error(err)
	}
	return nil
}
