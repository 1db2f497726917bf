package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxmodule/postgres"
)

func main() {
	fx.New(
		postgres.Module, // want `the pool that Module provides is never closed`
		fx.Invoke(func(*postgres.Store) {}),
	).Run()
}
