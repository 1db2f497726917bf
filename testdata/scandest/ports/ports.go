package ports

import (
	"example.com/testdata/scandest/ports/store"
	"example.com/testdata/scandest/ports/usecase"
)

func Wire() { usecase.Use(usecase.Counted(store.Cursor{}), 1) }
