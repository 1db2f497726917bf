// Package usecase does not import pgx.
package usecase

import (
	"context"
	"errors"
	"log"
	"strings"

	"example.com/testdata/errcompare/ports/core"
)

type Logged struct{ core.Orders }

func (l Logged) Find(ctx context.Context, id int64) error {
	log.Print(id)
	return l.Orders.Find(ctx, id)
}

type Service struct {
	Orders core.Orders
	Tx     core.Transactor
	Mail   core.Mailer
}

func (s Service) Show(ctx context.Context) error {
	return s.Tx.Do(ctx, func(ctx context.Context) error { return s.Orders.Find(ctx, 1) })
}

func (s Service) Tests(ctx context.Context) []bool {
	return []bool{
		strings.Contains(s.Show(ctx).Error(), "deadline exceeded"), // want `matched by its text`
		errors.Is(s.Orders.Flat(ctx, 1), context.Canceled),         // want `store.Orders.Flat keeps only the text of pgx's error`
		errors.Is(s.Show(ctx), context.Canceled),
		s.Mail.Send(ctx, "") == context.Canceled,
	}
}
