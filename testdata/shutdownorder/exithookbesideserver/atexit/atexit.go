package atexit

import (
	"os"
	"os/signal"
	"syscall"
)

var hooks []func()

func Add(f func()) { hooks = append(hooks, f) }

func Watch() {
	sig := make(chan os.Signal, 1)
	signal.Notify(sig, syscall.SIGTERM)
	go func() {
		<-sig
		for i := len(hooks) - 1; i >= 0; i-- {
			hooks[i]()
		}
		os.Exit(0)
	}()
}
