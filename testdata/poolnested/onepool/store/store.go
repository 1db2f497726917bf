package store

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolnested/onepool/usecase"
)

type Labels struct{ Pool *pgxpool.Pool }

func (l Labels) Print(ctx context.Context) { l.Pool.Exec(ctx, "INSERT INTO labels DEFAULT VALUES") }

type Shelves struct{ Pool *pgxpool.Pool }

func (s Shelves) Each(ctx context.Context, visit func()) {
	rows, _ := s.Pool.Query(ctx, "SELECT id FROM shelves")
	for rows.Next() {
		visit()
	}
}

func (s Shelves) All(ctx context.Context) iter.Seq[int] {
	return func(yield func(int) bool) {
		rows, _ := s.Pool.Query(ctx, "SELECT id FROM shelves")
		defer rows.Close()
		for rows.Next() && yield(0) {
		}
	}
}

func (s Shelves) Relabel(ctx context.Context) {
	var labels usecase.Labels = Labels{s.Pool}
	s.Each(ctx, func() {
		labels.Print(ctx) // want `held by s.Each`
	})
}

type Printer struct {
	Shelves Shelves
	Labels  usecase.Labels
}

func (p Printer) Run(ctx context.Context) {
	p.Shelves.Each(ctx, func() {
		p.Labels.Print(ctx) // want `held by p.Shelves.Each`
	})
}
