package closer

import (
	"log"
	"sync"
)

type Closer struct {
	once  sync.Once
	done  chan struct{}
	funcs []func() error
}

var global = &Closer{done: make(chan struct{})}

func Add(f ...func() error) { global.funcs = append(global.funcs, f...) }

func CloseAll() {
	global.once.Do(func() {
		defer close(global.done)
		errs := make(chan error, len(global.funcs))
		for _, f := range global.funcs {
			go func(f func() error) { errs <- f() }(f)
		}
		for range cap(errs) {
			log.Print(<-errs)
		}
	})
}
