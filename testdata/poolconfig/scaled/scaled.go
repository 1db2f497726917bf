package scaled

import (
	"os"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/poolconfig/scaled/conf"
)

func inPlace(c *pgxpool.Config) {
	n, _ := strconv.Atoi(os.Getenv("LIFE"))
	c.MaxConnLifetime = time.Duration(n)
	c.MaxConnLifetime *= time.Second
	c.MaxConnLifetime = 30 // want `no unit`
}

func seconds(d time.Duration) time.Duration {
	if d < time.Millisecond {
		return d * time.Second
	}
	return d
}

func positive(d time.Duration) time.Duration {
	if d <= 0 {
		return time.Minute
	}
	return d
}

func guarded(c *pgxpool.Config) {
	c.MaxConnIdleTime = seconds(30)
	c.MaxConnIdleTime = positive(30) // want `no unit`
}

type limits struct{ idle, period time.Duration }

func minutes(n time.Duration) time.Duration { return n * time.Minute }
func toSeconds(d *time.Duration)            { *d *= time.Second }

func byHelpers(c *pgxpool.Config) {
	l := limits{idle: 5, period: 30}
	l.idle = minutes(l.idle)
	toSeconds(&l.period)
	c.MaxConnIdleTime, c.HealthCheckPeriod = l.idle, l.period
}

func elsewhere(c *pgxpool.Config) {
	l := conf.Limits{Idle: 30}
	l.Normalise()
	c.MaxConnIdleTime = l.Idle
}
