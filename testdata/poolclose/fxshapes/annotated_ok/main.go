package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	fx.New(
		fx.Provide(fx.Annotate(db.NewStore, fx.As(new(db.Closer)))),
		fx.Invoke(func(lc fx.Lifecycle, c db.Closer) { lc.Append(fx.StopHook(c.Close)) }),
	).Run()
}
