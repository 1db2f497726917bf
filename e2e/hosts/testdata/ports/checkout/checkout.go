// Package checkout does not import the implementation of its port.
package checkout

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Carts is the port.
type Carts interface {
	Add(ctx context.Context, tx pgx.Tx) error
	Drop(ctx context.Context, tx pgx.Tx) error
	Load(ctx context.Context) error
	Peek(ctx context.Context) error
}

// Add leaks unless the implementation ends the transaction.
func Add(ctx context.Context, conn *pgx.Conn, carts Carts) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	return carts.Add(ctx, tx)
}

// Drop does too.
func Drop(ctx context.Context, conn *pgx.Conn, carts Carts) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	return carts.Drop(ctx, tx)
}

// IsSlow is wrong if the implementation returns an error of pgx.
func IsSlow(ctx context.Context, carts Carts) bool {
	return carts.Load(ctx) == context.DeadlineExceeded
}

// IsGone is too.
func IsGone(ctx context.Context, carts Carts) bool {
	return carts.Peek(ctx) == context.Canceled
}

// Tangle is past the limits of the analysis.
func Tangle(ctx context.Context, tx pgx.Tx) error { //pgxlint:ignore notanalysed it ends the transaction last
	a := func() { _ = tx }
	b := func() { a(); a(); a(); a(); a(); a(); a(); a(); a(); a() }
	c := func() { b(); b(); b(); b(); b(); b(); b(); b(); b(); b() }
	d := func() { c(); c(); c(); c(); c(); c(); c(); c(); c(); c() }
	e := func() { d(); d(); d(); d(); d(); d(); d(); d(); d(); d() }
	func() { e(); e(); e(); e(); e(); e(); e(); e(); e(); e() }()
	return tx.Commit(ctx)
}
