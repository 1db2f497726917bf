package main

import (
	"context"

	"example.com/testdata/errnorows/ports/store"
	"example.com/testdata/errnorows/ports/usecase"
)

var retryIf = usecase.IsAbsent

func main() {
	usecase.Tests(context.Background(), store.Orders{}, store.Unit{}, nil)
	err := store.Orders{}.Wrapped(context.Background(), 1)
	println(usecase.IsMissing(err), usecase.IsAbsent(err))
}
