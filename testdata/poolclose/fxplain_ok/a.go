package main

import (
	"example.com/testdata/poolclose/fxplain_ok/infra"
	"go.uber.org/fx"
)

func main() {
	fx.New(
		infra.Module,
	).Run()
}
