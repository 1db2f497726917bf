package svc

import (
	"context"
	"iter"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"example.com/testdata/poolonce/svc/pg"
	pgx4 "github.com/jackc/pgx/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"google.golang.org/grpc"
)

type UnimplementedJobsServer struct{}

func (UnimplementedJobsServer) Watch(*Req, Stream) error { return nil }

type Req struct{}
type Stream interface {
	grpc.ServerStream
	Send(*Req) error
}

type GOK struct {
	UnimplementedJobsServer
	d *pg.DB
}

func (g *GOK) Watch(_ *Req, st Stream) error {
	d := g.d
	return d.Work(st.Context())
}

type GBad struct {
	UnimplementedJobsServer
	d *pg.DB
}

func (g *GBad) Watch(_ *Req, st Stream) error {
	d, err := pg.Open(st.Context()) // want `pg\.Open makes a pool for every request`
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Work(st.Context())
}

func MiddleOK(next http.Handler) http.Handler {
	d, _ := pg.Open(context.Background())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {

		d.Work(r.Context())
		next.ServeHTTP(w, r)
	})
}

func MiddleBad(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d, _ := pg.Open(r.Context()) // want `pg\.Open makes a pool for every request`
		d.Work(r.Context())
		next.ServeHTTP(w, r)
	})
}

func job(ctx context.Context) error {
	d, err := pg.Open(ctx)
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Work(ctx)
}

func TickOK(ctx context.Context, t *time.Ticker) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.C:
			err := job(ctx)
			if err != nil {
				continue
			}
			return
		}
	}
}

func TickBad(ctx context.Context, t *time.Ticker) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.C:
			err := job(ctx) // want `job makes a pool on every pass of the loop`
			if err != nil {
				continue
			}
		}
	}
}

func SeqOK(ctx context.Context, ts iter.Seq[string]) (o []*pg.DB) {
	for range ts {
		d, _ := pg.Open(ctx)
		o = append(o, d)
	}
	return
}

func SeqBad(ctx context.Context, ts iter.Seq[string]) (o []*pg.DB) {
	for range ts {
		d, _ := pg.Open(ctx) // want `pg\.Open makes a pool on every pass of the loop`
		d.Work(ctx)
		d.Close()
	}
	return
}

func GoOK(ctx context.Context, msgs chan int) {
	{
		go job(ctx)
	}
}

func GoBad(ctx context.Context, msgs chan int) {
	for range msgs {
		go job(ctx) // want `job makes a pool for every job that the loop starts`
	}
}

type LazyOK struct {
	mu sync.Mutex
	m  map[string]*pg.DB
}

func (l *LazyOK) get(ctx context.Context, k string) *pg.DB {
	l.mu.Lock()
	defer l.mu.Unlock()
	if d, ok := l.m[k]; ok {
		return d
	}
	d, _ := pg.Open(ctx)
	l.m[k] = d
	return d
}
func (l *LazyOK) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.get(r.Context(), r.Host).Work(r.Context())
}

type LazyBad struct {
	mu sync.Mutex
	m  map[string]*pg.DB
}

func (l *LazyBad) get(ctx context.Context, k string) *pg.DB {
	l.mu.Lock()
	defer l.mu.Unlock()
	d, _ := pg.Open(ctx)
	return d
}
func (l *LazyBad) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.get(r.Context(), r.Host).Work(r.Context()) // want `l\.get makes a pool for every request`
}

type OnceOK struct {
	o sync.Once
	d *pg.DB
}

func (o *OnceOK) open() { o.d, _ = pg.Open(context.Background()) }
func (o *OnceOK) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.o.Do(o.open)
	o.d.Work(r.Context())
}

type OnceBad struct {
	o sync.Once
	d *pg.DB
}

func (o *OnceBad) open() { o.d, _ = pg.Open(context.Background()) }
func (o *OnceBad) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.open() // want `o\.open makes a pool for every request`
	o.d.Work(r.Context())
}

var VOK = sync.OnceValue(func() *pg.DB { d, _ := pg.Open(context.Background()); return d })

var VBad = (func() *pg.DB { d, _ := pg.Open(context.Background()); return d })() // want `pg\.Open makes a pool while the package is initialised`

type RepoOK[T any] struct{}

func (RepoOK[T]) Migrate(ctx context.Context) error {
	c, err := pgx4.Connect(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer c.Close(ctx)
	return c.Ping(ctx)
}
func (RepoOK[T]) Put(ctx context.Context) error {
	d, err := pg.Open(ctx)
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Work(ctx)
}

type RepoBad[T any] struct{}

func (RepoBad[T]) Get(ctx context.Context) error {
	c, err := pgx4.Connect(ctx, os.Getenv("DATABASE_URL")) // want `pgx4\.Connect makes a connection that this method drops, as other methods of the type do`
	if err != nil {
		return err
	}
	defer c.Close(ctx)
	return c.Ping(ctx)
}
func (RepoBad[T]) Put(ctx context.Context) error {
	d, err := pg.Open(ctx) // want `pg\.Open makes a pool that this method drops, as other methods of the type do`
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Work(ctx)
}

func listen(ctx context.Context) error {
	c, err := pgx.Connect(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer c.Close(ctx)
	c.Exec(ctx, "LISTEN x")
	for {
		_, err := c.WaitForNotification(ctx)
		if err != nil {
			return err
		}
	}
}
func Listen(ctx context.Context) {
	for ctx.Err() == nil {
		log.Print(listen(ctx))
		time.Sleep(time.Second)
	}
}
func Wait(ctx context.Context) (p *pgxpool.Pool, err error) {
	for i := 0; i < 5 && p == nil; i++ {
		p, err = pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	}
	return
}
func Wait2(ctx context.Context) (p *pgxpool.Pool, err error) {
	for ok := false; !ok; {
		p, err = pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
		ok = err == nil
	}
	return
}
