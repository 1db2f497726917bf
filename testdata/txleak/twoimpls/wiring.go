package twoimpls

import (
	"example.com/testdata/txleak/twoimpls/store"
	"example.com/testdata/txleak/twoimpls/usecase"
)

func New() (*usecase.Ending, *usecase.Leaking) {
	return &usecase.Ending{Saver: store.Committer{}}, &usecase.Leaking{Saver: store.Writer{}}
}
