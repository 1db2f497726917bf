package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolclose/fxshapes/db"
)

func main() {
	fx.New(
		db.Module(),
		fx.Invoke(func(lc fx.Lifecycle, s *db.Store) { lc.Append(fx.StopHook(s.Close)) }),
	).Run()
}
