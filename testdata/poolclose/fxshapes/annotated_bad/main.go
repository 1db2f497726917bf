package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	fx.New(
		fx.Provide(fx.Annotate(db.NewStore, fx.As(new(db.Closer)))), // want `never closed`
		fx.Invoke(func(db.Closer) {}),
	).Run()
}
