// Package observe decorates the ports.
package observe

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/testdata/layers/port"
)

func Orders(next port.Orders) port.Orders { return &orders{next} }

type orders struct{ port.Orders }

func (o *orders) Save(ctx context.Context, tx pgx.Tx, id int64) error {
	log.Print("saving ", id)
	return o.Orders.Save(ctx, tx, id)
}

func Database(next port.Database) port.Database { return &database{next} }

type database struct{ port.Database }

func (d *database) Begin(ctx context.Context) (port.Work, error) {
	inner, err := d.Database.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &work{inner, time.Now()}, nil
}

type work struct {
	port.Work
	started time.Time
}

func (w *work) Commit(ctx context.Context) error {
	log.Print("committing after ", time.Since(w.started))
	return w.Work.Commit(ctx)
}
