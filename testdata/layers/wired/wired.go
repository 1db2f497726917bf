// Package wired puts the implementations in the ports.
package wired

import (
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/layers/observe"
	"example.com/testdata/layers/port"
	"example.com/testdata/layers/postgres"
	"example.com/testdata/layers/remote"
)

func Orders(pool *pgxpool.Pool) port.Orders { return observe.Orders(&postgres.Orders{Pool: pool}) }

func Database(pool *pgxpool.Pool) port.Database { return observe.Database(postgres.NewDB(pool)) }

func Manager(pool *pgxpool.Pool) port.Manager { return &postgres.Manager{Pool: pool} }

func Events(pool *pgxpool.Pool) port.Events { return &postgres.Events{Pool: pool} }

func Rates() port.Rates { return &remote.Rates{Client: http.DefaultClient} }
