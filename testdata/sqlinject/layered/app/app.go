// Package app knows neither the requests nor the store.
package app

import (
	"context"
	"strings"
)

type Filter struct{ Sort, Way, Title string }

type Books interface {
	FindBooks(ctx context.Context, filter Filter)
	ClearShelf(ctx context.Context, shelf string)
}

type Catalogue struct{ Books Books }

func (c *Catalogue) Browse(ctx context.Context, filter Filter) { c.Books.FindBooks(ctx, filter) }

func (c *Catalogue) Withdraw(ctx context.Context, shelf string) { c.Books.ClearShelf(ctx, tidy(shelf)) }

func tidy(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
