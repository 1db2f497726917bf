package usecase

import (
	"context"
	"iter"
)

type Shelves interface {
	Each(ctx context.Context, visit func())
	All(ctx context.Context) iter.Seq[int]
}

type Labels interface{ Print(ctx context.Context) }

func Relabel(ctx context.Context, shelves Shelves, labels Labels) {
	shelves.Each(ctx, func() {
		labels.Print(ctx) // want `held by shelves.Each`
	})
	for range shelves.All(ctx) {
		labels.Print(ctx) // want `held by the loop`
	}
	labels.Print(ctx)
}
