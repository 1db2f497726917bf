package fxwired

import (
	"go.uber.org/fx"

	"example.com/testdata/txleak/fxwired/store"
	"example.com/testdata/txleak/fxwired/usecase"
)

// No statement converts the store to its interface: fx does that by reflection.
var Module = fx.Provide(fx.Annotate(store.New, fx.As(new(usecase.Carts))), usecase.New)
