package conditions

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

func Texts(ctx context.Context, tx pgx.Tx) bool {
	text := tx.Commit(ctx).Error()
	return strings.Contains(text, "does not exist") || // want `matched by its text`
		strings.Contains(text, "permission denied") ||
		!(strings.Contains(text, "syntax error"))
}

func Ended(ctx context.Context, tx pgx.Tx) bool {
	err := tx.Commit(ctx)
	return err == context.Canceled || // want `pgx may wrap context.Canceled`
		err == context.DeadlineExceeded
}

func Needle(row pgx.Row, line string) bool {
	err := row.Scan()
	if strings.Contains(line, err.Error()) {
		return false
	}
	return strings.Contains(sql.ErrNoRows.Error(), err.Error()) // want `matched by its text`
}

type tagged struct{ error }

func (t tagged) Unwrap() error { return t.error }

func rollback(ctx context.Context, tx pgx.Tx) error { return tagged{tx.Rollback(ctx)} }

func commit(ctx context.Context, tx pgx.Tx) error {
	return errors.New("commit: " + tx.Commit(ctx).Error())
}

func both(ctx context.Context, tx pgx.Tx) error {
	return fmt.Errorf("%w (rollback: %v)", ctx.Err(), tx.Rollback(ctx))
}

func Sentinels(ctx context.Context, tx pgx.Tx) []bool {
	var failure *pgconn.PgError
	return []bool{
		rollback(ctx, tx) != pgx.ErrTxClosed, // want `conditions.rollback wraps pgx's error, so this comparison never matches`
		errors.Is(rollback(ctx, tx), pgx.ErrTxClosed),
		tx.Rollback(ctx) != pgx.ErrTxClosed,
		errors.As(commit(ctx, tx), &failure), // want `conditions.commit keeps only the text`
		errors.Is(both(ctx, tx), context.Canceled),
	}
}

func Fatal(row pgx.Row, configured []string) bool {
	err := row.Scan()
	for _, text := range configured {
		if strings.Contains(err.Error(), text) {
			return true
		}
	}
	return false
}
