package workers

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/fx"
	"golang.org/x/sync/errgroup"
)

var pool *pgxpool.Pool

func sweep() error {
	_, err := pool.Exec(context.Background(), "DELETE FROM accounts WHERE balance = 0")
	return err
}

func work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			sweep()
		}
	}
}

func InOrder(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	<-quit
	cancel()
	group.Wait()
}

func CancelDeferred(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var group sync.WaitGroup
	group.Add(1)
	go func() {
		defer group.Done()
		work(ctx)
	}()
	<-quit
	group.Wait() // want `group.Wait waits for a worker before line \d+ tells it to stop`
}

func BothDeferred(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	defer cancel()
	defer group.Wait() // want `before line`
	<-quit
}

func DeferredInOrder(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	defer group.Wait()
	defer cancel()
	<-quit
}

func CancelledBySignal(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	go func() {
		<-quit
		cancel()
	}()
	group.Wait()
}

func CancelHandedOn(quit chan os.Signal, onStop func(func())) {
	ctx, cancel := context.WithCancel(context.Background())
	onStop(cancel)
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	<-quit
	group.Wait()
}

func ParentMayEnd(ctx context.Context, quit chan os.Signal) {
	ctx, cancel := context.WithCancel(ctx)
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	<-quit
	group.Wait()
	cancel()
}

func NothingStopsIt(quit chan os.Signal) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(context.Background())
	}()
	<-quit
	<-done // want `this waits for a worker that nothing stops`
}

func MeantToLast() {
	var group sync.WaitGroup
	group.Go(func() { work(context.Background()) })
	group.Wait()
}

func EndsOnError(quit chan os.Signal) {
	var group sync.WaitGroup
	group.Go(func() {
		for sweep() == nil {
		}
	})
	<-quit
	pool.Close()
	group.Wait()
}

func QueueClosedLate(ids []int64) {
	queue := make(chan int64)
	var group sync.WaitGroup
	group.Go(func() {
		for range queue {
			sweep()
		}
	})
	for _, id := range ids {
		queue <- id
	}
	group.Wait() // want `before line`
	close(queue)
}

type Late struct {
	ctx    context.Context
	cancel context.CancelFunc
	group  sync.WaitGroup
}

func NewLate() *Late {
	l := &Late{}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.group.Go(l.run)
	return l
}

func (l *Late) run() { work(l.ctx) }

func (l *Late) Stop() {
	l.group.Wait() // want `l.group.Wait waits for a worker before line`
	l.cancel()
}

// The cause is in Stop, and is reported there.
func UsesLate(quit chan os.Signal) {
	defer NewLate().Stop()
	<-quit
}

type Deaf struct {
	quit  chan struct{}
	group sync.WaitGroup
}

func (d *Deaf) Start() {
	d.quit = make(chan struct{})
	d.group.Go(func() {
		for range time.Tick(time.Second) {
			sweep()
		}
	})
}

func (d *Deaf) Stop() {
	close(d.quit)
	d.group.Wait() // want `a worker that nothing stops`
}

type Parts struct {
	quit  chan struct{}
	group sync.WaitGroup
}

func (p *Parts) Start() {
	p.quit = make(chan struct{})
	p.group.Go(func() {
		for {
			select {
			case <-p.quit:
				return
			case <-time.After(time.Second):
				sweep()
			}
		}
	})
}

func (p *Parts) Stop() { close(p.quit) }
func (p *Parts) Wait() { p.group.Wait() }

func TwoInOrder(a, b *Parts, quit chan os.Signal) {
	a.Start()
	b.Start()
	<-quit
	a.Stop()
	a.Wait()
	b.Stop()
	b.Wait()
}

func PartsSwapped(p *Parts, quit chan os.Signal) {
	p.Start()
	<-quit
	p.Wait() // want `p.Wait waits for a worker before line`
	p.Stop()
}

func Relayed(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	<-quit
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select { // want `this waits for a worker before line`
	case <-done:
	case <-time.After(time.Minute):
	}
}

func RelayedInOrder(quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	<-quit
	cancel()
	<-done
}

func ForAMinute() {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	select {
	case <-done:
	case <-time.After(time.Minute):
	}
	cancel()
}

func Hooks(lifecycle fx.Lifecycle) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	lifecycle.Append(fx.Hook{
		OnStart: func(context.Context) error {
			go func() {
				defer close(done)
				work(ctx)
			}()
			return nil
		},
		OnStop: func(limit context.Context) error {
			select { // want `before line`
			case <-done:
			case <-limit.Done():
			}
			cancel()
			return nil
		},
	})
}

func InErrgroup() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { work(ctx); return nil })
	group.Go(func() error { work(context.WithoutCancel(ctx)); return nil })
	return group.Wait() // want `a worker that nothing stops`
}

// The group counts jobs, and not workers.
func CountsJobs(ids []int64) {
	queue := make(chan int64)
	var group sync.WaitGroup
	go func() {
		for range queue {
			group.Done()
		}
	}()
	for _, id := range ids {
		group.Add(1)
		queue <- id
	}
	group.Wait()
	close(queue)
}

func TakesOneResult(quit chan os.Signal) error {
	results := make(chan error)
	go func() {
		defer close(results)
		for {
			results <- sweep()
		}
	}()
	<-quit
	return <-results
}

func ExitsByItself() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	var group sync.WaitGroup
	group.Go(func() {
		for {
			select {
			case <-ctx.Done():
				os.Exit(0)
			case <-time.After(time.Second):
			}
		}
	})
	group.Wait()
}
