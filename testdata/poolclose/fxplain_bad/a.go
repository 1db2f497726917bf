package main

import (
	"example.com/testdata/poolclose/fxplain_bad/infra"
	"go.uber.org/fx"
)

func main() {
	fx.New(
		infra.Module, // want `the pool that Module provides is never closed`
	).Run()
}
