package workers

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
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
