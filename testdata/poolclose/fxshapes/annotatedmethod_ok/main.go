package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	fx.New(
		fx.Provide(fx.Annotate(db.NewStore, fx.OnStop((*db.Store).Close))),
	).Run()
}
