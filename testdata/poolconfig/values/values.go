package values

import (
	"os"
	"strconv"
	"time"

	"github.com/jackc/pgx/v4/pgxpool"

	"example.com/testdata/poolconfig/values/db"
)

const idle = 300

func units(c *pgxpool.Config, minutes int32, nanoseconds int64) {
	c.HealthCheckPeriod = 20                   // want `the value for HealthCheckPeriod is a number with no unit, so it counts nanoseconds`
	c.MaxConnIdleTime = idle                   // want `no unit`
	c.MaxConnLifetime = time.Duration(minutes) // want `no unit`
	seconds, _ := strconv.Atoi(os.Getenv("IDLE"))
	c.MaxConnIdleTime = time.Duration(seconds) // want `no unit`

	c.MaxConnIdleTime = time.Duration(seconds) * time.Second
	c.MaxConnIdleTime = idle * time.Second
	c.MaxConnIdleTime = 500 * time.Microsecond
	c.MaxConnIdleTime = time.Duration(nanoseconds)
	c.MaxConnLifetime = 0
}

func options() {
	db.Apply(db.WithIdle(300)) // want `the value for MaxConnIdleTime is a number with no unit`
	db.Apply(db.WithIdle(time.Minute), db.WithSeconds(300))
	db.Apply(db.WithMax(2), db.WithMin(16)) // want `MinConns is 16, above the MaxConns of 2`
	db.Apply(db.WithMax(2))
	db.Apply(db.WithMin(16), db.WithMax(32))
}

var (
	swapped = db.Settings{Min: 8, Max: 4} // want `MinConns is 8, above the MaxConns of 4`
	large   = db.Settings{Min: 8, Max: 8, Period: 30}
	brief   = db.Settings{Lifetime: 3600} // want `no unit`
)

func limits(c *pgxpool.Config) {
	c.MinConns = 16 // want `MinConns is 16, above the MaxConns of 2`
	c.MaxConns = 2
}

func twoPools(small, large *pgxpool.Config) {
	small.MaxConns = 2
	large.MinConns = 16
}

func byStage(c *pgxpool.Config, live bool) {
	if live {
		c.MinConns, c.MaxConns = 16, 32
	} else {
		c.MinConns, c.MaxConns = 1, 2
	}
}

func raised(c *pgxpool.Config, live bool) {
	c.MaxConns = 2
	if live {
		c.MinConns, c.MaxConns = 16, 32
	}
}

func lowered(c *pgxpool.Config, small bool) {
	c.MinConns, c.MaxConns = 16, 32
	if small {
		c.MinConns, c.MaxConns = 1, 2
	}
}
