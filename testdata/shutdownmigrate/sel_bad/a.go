package main

import (
	"os"
	"os/signal"
	"time"

	"github.com/golang-migrate/migrate/v4"
)

type app struct{ m *migrate.Migrate }

func (a app) step() { a.m.Steps(-1) }
func main() {
	a := app{}
	q := make(chan os.Signal, 1)
	signal.Notify(q, os.Interrupt)
	select {
	case <-time.After(time.Hour):
	case <-q:
		a.step() // want `a\.step migrates the schema after the stop signal`
	}
}
