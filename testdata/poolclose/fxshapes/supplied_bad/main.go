package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	store, _ := db.NewStore() // want `never closed`
	fx.New(fx.Supply(store), fx.Invoke(func(*db.Store) {})).Run()
}
