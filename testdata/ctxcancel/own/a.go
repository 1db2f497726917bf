package own

import (
	"context"
	"errors"
	"iter"
	"log"
	"sync"
	"time"

	"example.com/testdata/ctxcancel/own/low"
	"example.com/testdata/ctxcancel/own/mid"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
)

type Svc struct{ pool *pgxpool.Pool }

func ParamOK(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	defer func(x context.CancelFunc) { x() }(v)
	err = p.Ping(ctx)
	return err
}

func ParamBad(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	defer func(x context.CancelFunc) { log.Print(x == nil) }(v)
	err = p.Ping(ctx)
	return err
}

func DeepOK(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	defer mid.Finish(v)
	err = p.Ping(ctx)
	return err
}

func DeepBad(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	defer mid.Note(v)
	err = p.Ping(ctx)
	return err
}

func CondOK(ctx context.Context, p *pgxpool.Pool, quiet bool) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	defer mid.Always(v, quiet)
	err = p.Ping(ctx)
	return err
}

func CondBad(ctx context.Context, p *pgxpool.Pool, quiet bool) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	defer mid.Maybe(v, quiet)
	err = p.Ping(ctx)
	return err
}

func SwitchOK(ctx context.Context, p *pgxpool.Pool, k int) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	err = p.Ping(ctx)
	switch k {
	case 0:
		v()
		return err
	case 1, 2:
		v()
		return errors.New("odd")
	default:
		v()
	}
	return err
}

func SwitchBad(ctx context.Context, p *pgxpool.Pool, k int) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	err = p.Ping(ctx)
	switch k {
	case 0:
		v()
		return err
	case 1, 2:
		return errors.New("odd")
	default:
		v()
	}
	return err
}

func SelectOK(ctx context.Context, p *pgxpool.Pool, ch chan int) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	err = p.Ping(ctx)
	select {
	case <-ch:
		v()
	case <-time.After(time.Second):
		v()
		return errors.New("slow")
	}
	return err
}

func SelectBad(ctx context.Context, p *pgxpool.Pool, ch chan int) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	err = p.Ping(ctx)
	select {
	case <-ch:
		v()
	case <-time.After(time.Second):
		return errors.New("slow")
	}
	return err
}

func SeqOK(ctx context.Context, p *pgxpool.Pool, ids iter.Seq[int]) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	err = p.Ping(ctx)
	for id := range ids {
		if id < 0 {
			v()
			return errors.New("negative")
		}
	}
	v()
	return err
}

func SeqBad(ctx context.Context, p *pgxpool.Pool, ids iter.Seq[int]) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	err = p.Ping(ctx)
	for id := range ids {
		if id < 0 {
			return errors.New("negative")
		}
	}
	v()
	return err
}

func StructOK(ctx context.Context, p *pgxpool.Pool) error {
	h, err := mid.Open(ctx, p)
	if err != nil {
		return err
	}
	defer h.Done()
	log.Print(h.Name())
	return nil
}

func StructBad(ctx context.Context, p *pgxpool.Pool) error {
	h, err := mid.Open(ctx, p) // want `the cancel func in h is not called before the return on line \d+`
	if err != nil {
		return err
	}

	log.Print(h.Name())
	return nil
}

func IfaceOK(ctx context.Context, p *pgxpool.Pool) error {
	h, err := mid.OpenI(ctx, p)
	if err != nil {
		return err
	}
	defer h.Done()
	log.Print(h.Name())
	return nil
}

func IfaceBad(ctx context.Context, p *pgxpool.Pool) error {
	h, err := mid.OpenI(ctx, p) // want `the cancel func in h is not called before the return on line \d+`
	if err != nil {
		return err
	}

	log.Print(h.Name())
	return nil
}

func CleanupOK(ctx context.Context, p *pgxpool.Pool) error {
	_, done, err := mid.WithCleanup(ctx, p)
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		done()
		return ctx.Err()
	}
	done()
	return nil
}

func CleanupBad(ctx context.Context, p *pgxpool.Pool) error {
	_, done, err := mid.WithCleanup(ctx, p) // want `cancel func done is not called before the return on line \d+`
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	done()
	return nil
}

func GenericOK(ctx context.Context, p *pgxpool.Pool) error {
	b, err := low.Boxed(ctx, p)
	if err != nil {
		return err
	}
	defer func() { b.V() }()
	log.Print(b.N)
	return nil
}

func GenericBad(ctx context.Context, p *pgxpool.Pool) error {
	b, err := low.Boxed(ctx, p) // want `the cancel func in b is not called before the return on line \d+`
	if err != nil {
		return err
	}

	log.Print(b.N)
	return nil
}

func InCtxOK(ctx context.Context, p *pgxpool.Pool) error {
	c, err := low.Into(ctx, p)
	if err != nil {
		return err
	}
	defer low.EndFrom(c)
	return c.Err()
}

func InCtxBad(ctx context.Context, p *pgxpool.Pool) error {
	c, err := low.Into(ctx, p) // want `the cancel func in c is not called before the return on line \d+`
	if err != nil {
		return err
	}

	return c.Err()
}

func GoOK(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	go func() { defer v(); var err error; err = p.Ping(ctx); log.Print(err) }()
	return nil
}

func GoBad(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	go func() { log.Print(v == nil); var err error; err = p.Ping(ctx); log.Print(err) }()
	return nil
}

func BesideOK(ctx context.Context, p *pgxpool.Pool, bad bool) (context.CancelFunc, error) {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	if bad {
		v()
		return nil, errors.New("bad")
	}
	return v, nil
}

func BesideBad(ctx context.Context, p *pgxpool.Pool, bad bool) (context.CancelFunc, error) {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	if bad {
		return v, errors.New("bad")
	}
	return v, nil
}

func FlagOK(ctx context.Context, p *pgxpool.Pool, a, b bool) (context.CancelFunc, error) {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	keep := false
	defer func() {
		if !keep {
			v()
		}
	}()
	if a {
		return nil, errors.New("a")
	}

	if b {
		return nil, errors.New("b")
	}
	keep = true
	return v, nil
}

func FlagBad(ctx context.Context, p *pgxpool.Pool, a, b bool) (context.CancelFunc, error) {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	keep := false
	defer func() {
		if !keep {
			v()
		}
	}()
	if a {
		return nil, errors.New("a")
	}
	keep = true
	if b {
		return nil, errors.New("b")
	}
	keep = true
	return v, nil
}

func NamedOK(ctx context.Context, p *pgxpool.Pool, a bool) (_ context.CancelFunc, rerr error) {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	defer func() {
		if rerr != nil {
			v()
		}
	}()
	if a {
		return nil, errors.New("a")
	}
	return v, nil
}

func NamedBad(ctx context.Context, p *pgxpool.Pool, a bool) (_ context.CancelFunc, rerr error) {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	defer func() {
		if rerr != nil {
			v()
		}
	}()
	if a {
		return nil, nil
	}
	return v, nil
}

func AfterOK(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	context.AfterFunc(ctx, func() { v() })
	return nil
}

func AfterBad(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	context.AfterFunc(ctx, func() { log.Print(v == nil) })
	return nil
}

func ListOK(ctx context.Context, p *pgxpool.Pool, l *low.Closers) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p

	l.Add(func() { v() })
	err = p.Ping(ctx)
	return err
}

func ListBad(ctx context.Context, p *pgxpool.Pool, l *low.Closers) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	log.Print(v == nil)
	l.Add(func() { log.Print("bye") })
	err = p.Ping(ctx)
	return err
}

func ChanOK(ctx context.Context, p *pgxpool.Pool, out chan<- context.CancelFunc) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	select {
	case out <- v:
		return nil
	case <-ctx.Done():
		v()
		return ctx.Err()
	}
}

func ChanBad(ctx context.Context, p *pgxpool.Pool, out chan<- context.CancelFunc) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	select {
	case out <- v:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func MapOK(ctx context.Context, p *pgxpool.Pool, m map[string]context.CancelFunc, k string) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	if _, dup := m[k]; dup {
		v()
		return errors.New("dup")
	}
	m[k] = v
	return nil
}

func MapBad(ctx context.Context, p *pgxpool.Pool, m map[string]context.CancelFunc, k string) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	if _, dup := m[k]; dup {
		return errors.New("dup")
	}
	m[k] = v
	return nil
}

func LoopOK(ctx context.Context, p *pgxpool.Pool, ids []int) error {
	for _, id := range ids {
		ctx, v := context.WithTimeout(ctx, time.Second)
		var err error
		_, _ = err, p
		err = p.Ping(ctx)
		if id == 0 || err != nil {
			v()
			continue
		}
		v()
	}
	return nil
}

func LoopBad(ctx context.Context, p *pgxpool.Pool, ids []int) error {
	for _, id := range ids {
		ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
		var err error
		_, _ = err, p
		err = p.Ping(ctx)
		if id == 0 || err != nil {
			continue
		}
		v()
	}
	return nil
}

func ExitOK(ctx context.Context, p *pgxpool.Pool, bad bool, z *zap.Logger) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p
	if bad {
		low.Die(z)
		return errors.New("bad")
	}
	err = p.Ping(ctx)
	v()
	return err
}

func ExitBad(ctx context.Context, p *pgxpool.Pool, bad bool, z *zap.Logger) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	if bad {
		low.Warn(z)
		return errors.New("bad")
	}
	err = p.Ping(ctx)
	v()
	return err
}

func OnceOK(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second)
	var err error
	_, _ = err, p

	fin := sync.OnceFunc(func() { v() })
	defer fin()
	err = p.Ping(ctx)
	return err
}

func OnceBad(ctx context.Context, p *pgxpool.Pool) error {
	ctx, v := context.WithTimeout(ctx, time.Second) // want `cancel func v is not called before the return on line \d+`
	var err error
	_, _ = err, p
	log.Print(v == nil)
	fin := sync.OnceFunc(func() { log.Print("x") })
	defer fin()
	err = p.Ping(ctx)
	return err
}
