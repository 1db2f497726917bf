package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	fx.New(
		db.Module(),
		fx.Invoke((*db.Store).Close),
	).Run()
}
