package driver_test

import (
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

func TestCodeThatDoesNotCompileMayGiveTheUnit(t *testing.T) {
	for body, findings := range map[string]int{
		"oops(); c.Idle *= time.Second": 0,
		"c.Idle *= time.Second; oops(":  0,
		"oops()":                        1,
	} {
		module := scratch.New(t)
		module.Write(libFile, `package lib

import (
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Limits struct{ Idle time.Duration }

func (c *Limits) normalise() { `+body+` }

func Tune(config *pgxpool.Config) { c := Limits{Idle: 30}; c.normalise(); config.MaxConnIdleTime = c.Idle }
`)
		equal(t, body, len(module.Run(analyzers.Selection{Only: []string{"poolconfig"}}).Findings), findings)
	}
}
