package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	fx.New(
		db.Module(), // want `never closed`
		fx.Invoke(func(*db.Store) {}),
	).Run()
}
