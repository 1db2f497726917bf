package subtle

import (
	"context"
	"net/smtp"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Mailer interface {
	Name() string
	Send(to string) error
}

type mailer struct{}

func (mailer) Name() string { return "smtp" }

func (mailer) Send(to string) error {
	return smtp.SendMail("mail.example.invalid:25", nil, "", []string{to}, nil)
}

func inTx(ctx context.Context, pool *pgxpool.Pool, work func(pgx.Tx) error) error {
	tx, err := pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func OnlyImplementation(ctx context.Context, pool *pgxpool.Pool, m Mailer) error {
	return inTx(ctx, pool, func(pgx.Tx) error {
		return m.Send("ops@example.invalid") // want `m\.Send`
	})
}
