// Package orders stores what customers buy.
package orders

import (
	"context"
	"database/sql"
	"errors"

	"example.com/shop/db"
)

// The errors that a caller can act on.
var (
	ErrNotFound = errors.New("no such order")
	ErrSoldOut  = errors.New("sold out")
)

// An Order is one item that a customer bought.
type Order struct{ ID, Item string }

// A Store reads and writes orders.
type Store struct{ db *db.DB }

// NewStore returns a store on the given database.
func NewStore(database *db.DB) *Store { return &Store{database} }

// Get returns one order.
func (s *Store) Get(ctx context.Context, id string) (Order, error) {
	order := Order{ID: id}
	err := s.db.QueryRow(ctx, "SELECT item FROM orders WHERE id = $1", id).Scan(&order.Item)
	if err == sql.ErrNoRows {
		return Order{}, ErrNotFound
	}
	return order, err
}

// List returns a customer's orders.
func (s *Store) List(ctx context.Context, customer string) ([]Order, error) {
	rows, err := s.db.Query(ctx, "SELECT id, item FROM orders WHERE customer = $1", customer)
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	var list []Order
	for rows.Next() {
		var order Order
		if err := rows.Scan(&order.ID, &order.Item); err != nil {
			return nil, err
		}
		list = append(list, order)
	}
	return list, nil
}

// Place takes an item from the stock and records the order.
func (s *Store) Place(ctx context.Context, customer, item string) error {
	tx, err := s.db.Serializable(ctx)
	if err != nil {
		return err
	}
	taken, err := tx.Exec(ctx, "UPDATE stock SET n = n - 1 WHERE item = $1 AND n > 0", item)
	if err != nil {
		return err
	}
	if taken.RowsAffected() == 0 {
		return ErrSoldOut
	}
	_, err = s.db.Exec(ctx, "INSERT INTO orders (customer_id, item) VALUES ($1, $2)", customer, item)
	if err != nil {
		return err
	}
	return tx.Commit(ctx)
}
