package main

import (
	"go.uber.org/fx"

	"example.com/testdata/poolping/fxinvoke/health"
	"example.com/testdata/poolping/fxinvoke/postgres"
)

func main() {
	fx.New(fx.Provide(postgres.NewPool), fx.Invoke(health.Register)).Run()
}
