package targets

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type Settings struct{ Primary, Replica string }

func open(ctx context.Context, dsn string) *pgxpool.Pool {
	cfg, err := pgxpool.ParseConfig(dsn)
	if err != nil {
		panic(err)
	}
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		panic(err)
	}
	return pool
}

func sized(ctx context.Context, dsn string, size int32) *pgxpool.Pool {
	cfg, _ := pgxpool.ParseConfig(dsn)
	cfg.MaxConns = size
	pool, _ := pgxpool.NewWithConfig(ctx, cfg)
	return pool
}

type Repo struct{ pool *pgxpool.Pool }

func users(ctx context.Context, s Settings) *Repo   { return &Repo{open(ctx, s.Primary)} }
func orders(ctx context.Context, s Settings) *Repo  { return &Repo{open(ctx, s.Primary)} }
func reports(ctx context.Context, s Settings) *Repo { return &Repo{open(ctx, s.Replica)} }

func EachRepoItsOwn(ctx context.Context, s Settings) []*Repo {
	return []*Repo{
		users(ctx, s),
		reports(ctx, s),
		orders(ctx, s), // want `orders makes a pool from the same settings as line 43`
	}
}

func FromTheEnvironment(ctx context.Context) (a, b, c *pgxpool.Pool) {
	a = open(ctx, os.Getenv("DSN"))
	b = open(ctx, os.Getenv("REPLICA"))
	c, _ = pgxpool.New(ctx, os.Getenv("DSN")) // want `pgxpool.New makes a pool from the same settings`
	return a, b, c
}

func SameLimits(ctx context.Context, dsn string) (a, b *pgxpool.Pool) {
	a = sized(ctx, dsn, 4)
	return a, sized(ctx, dsn, 4) // want `from the same settings`
}

func Bulkheads(ctx context.Context, dsn string) (a, b *pgxpool.Pool) {
	return sized(ctx, dsn, 20), sized(ctx, dsn, 2)
}

func ChangedBetween(ctx context.Context, cfg *pgxpool.Config, s Settings) (a, b, c *pgxpool.Pool, d, e *Repo) {
	a, _ = pgxpool.NewWithConfig(ctx, cfg)
	cfg.ConnConfig.Host = "replica"
	b, _ = pgxpool.NewWithConfig(ctx, cfg)
	readOnly(cfg)
	c, _ = pgxpool.NewWithConfig(ctx, cfg)
	d = users(ctx, s)
	s.Primary = s.Replica
	return a, b, c, d, users(ctx, s)
}

func readOnly(cfg *pgxpool.Config) {
	cfg.ConnConfig.RuntimeParams["default_transaction_read_only"] = "on"
}

func OneAfterTheOther(ctx context.Context, dsn string) *pgxpool.Pool {
	first := open(ctx, dsn)
	_, _ = first.Exec(ctx, "CREATE EXTENSION vector")
	first.Close()
	return open(ctx, dsn)
}

func work(ctx context.Context, dsn, table string) {
	pool := open(ctx, dsn)
	defer pool.Close()
	_, _ = pool.Exec(ctx, "SELECT tidy($1)", table)
}

func Loops(ctx context.Context, dsn string, names []string, jobs chan string, rows pgx.Rows) {
	for _, name := range names {
		work(ctx, dsn, name) // want `work makes a pool on every pass of the loop`
	}
	for _, name := range names {
		work(ctx, fmt.Sprintf("%s dbname=%s", dsn, name), "orders")
	}
	for rows.Next() {
		var shard string
		_ = rows.Scan(&shard)
		work(ctx, shard, "orders")
	}
	for shard := range jobs {
		go work(ctx, shard, "orders")
	}
}

func EachHost(ctx context.Context, cfg *pgx.ConnConfig, hosts map[string]bool) {
	for host := range hosts {
		cfg.Host = host
		if conn, err := pgx.ConnectConfig(ctx, cfg); err == nil {
			_ = conn.Close(ctx)
		}
	}
}

// The callee's loop reaches other servers, however often it is called.
func Rounds(ctx context.Context, cfg *pgx.ConnConfig, hosts map[string]bool) {
	for range 3 {
		EachHost(ctx, cfg, hosts)
	}
}

func Reloads(ctx context.Context, dsn string, hup chan os.Signal, current *atomic.Pointer[pgxpool.Pool]) {
	for range hup {
		current.Swap(open(ctx, dsn)).Close()
	}
}

func ReloadsItsVariable(ctx context.Context, dsn string, hup chan os.Signal) {
	pool := open(ctx, dsn)
	for range hup {
		next := open(ctx, dsn)
		pool.Close()
		pool = next
	}
}

type Server struct {
	dsn  string
	pool *pgxpool.Pool
}

func (s *Server) Reload(w http.ResponseWriter, r *http.Request) {
	old := s.pool
	s.pool = open(r.Context(), s.dsn)
	old.Close()
}

func (s *Server) Try(w http.ResponseWriter, r *http.Request) {
	work(r.Context(), r.FormValue("dsn"), "orders")
}

// Two handlers, and one cause.
func (s *Server) Count(w http.ResponseWriter, r *http.Request) {
	s.tidy(r.Context(), r.FormValue("table"))
}
func (s *Server) Purge(w http.ResponseWriter, r *http.Request) { s.tidy(r.Context(), "drafts") }

func (s *Server) tidy(ctx context.Context, table string) {
	pool := open(ctx, s.dsn) // want `open makes a pool for every request`
	defer pool.Close()
	_, _ = pool.Exec(ctx, "SELECT tidy($1)", table)
}
