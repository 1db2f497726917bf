package layers

import (
	"context"

	"example.com/testdata/sqlsyntax/layers/db"
)

type Runner interface {
	Run(ctx context.Context, sql string, args ...any) error
}

type Service struct{ runner Runner }

func New(d db.DB) Service { return Service{d} }

func (s Service) ThroughPort(ctx context.Context) error {
	return s.runner.Run(ctx, "UPDATE trains seats = $1", 1) // want `at "="`
}

func ThroughPackages(ctx context.Context, d db.DB) {
	d.Run(ctx, "UPDATE trains SET seats = $1", 1)
	d.Run(ctx, "UPDATE trains SET seats $1", 1) // want `at "\$1"`
	d.Run(ctx, db.Broken)                       // want `at end of input`
	d.Run(ctx, db.Listing("trains"))            // want `at "FROM"`
	d.Clear(ctx, "trains")
}
