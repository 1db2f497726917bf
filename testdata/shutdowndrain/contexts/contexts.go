package contexts

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	_ "github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

func Same(ctx context.Context, server *http.Server) error {
	<-ctx.Done()
	return server.Shutdown(ctx) // want `server.Shutdown is given a context that is already done`
}

func Derived(ctx context.Context, server *http.Server, failed <-chan error) error {
	select {
	case <-failed:
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return server.Shutdown(ctx) // want `already done`
}

func Detached(ctx context.Context, server *http.Server) error {
	<-ctx.Done()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	return server.Shutdown(ctx)
}

func Deferred(ctx context.Context, server *http.Server) {
	defer server.Shutdown(ctx) // want `already done`
	<-ctx.Done()
}

func InHook(ctx context.Context, server *http.Server) {
	context.AfterFunc(ctx, func() {
		server.Shutdown(ctx) // want `already done`
	})
}

func InGroup(server *http.Server) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(server.ListenAndServe)
	group.Go(func() error {
		<-groupCtx.Done()
		return server.Shutdown(ctx) // want `already done`
	})
	return group.Wait()
}

func Cancelled(server *http.Server, quit chan os.Signal) error {
	ctx, cancel := context.WithCancel(context.Background())
	<-quit
	cancel()
	return server.Shutdown(ctx) // want `that line \d+ has cancelled`
}

func CancelledLater(server *http.Server, quit chan os.Signal) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	<-quit
	server.Shutdown(ctx)
}

func Expired(server *http.Server, quit chan os.Signal) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	<-quit
	return server.Shutdown(ctx) // want `whose time has run since before the stop signal`
}

// The signal comes by the channel, and leaves the context alive.
func EitherWay(ctx context.Context, server *http.Server, quit chan os.Signal) error {
	select {
	case <-quit:
	case <-ctx.Done():
	}
	return server.Shutdown(ctx)
}

func OnFailure(ctx context.Context, server *http.Server, failed chan error) error {
	select {
	case <-failed:
		return server.Shutdown(ctx)
	case <-ctx.Done():
		return server.Shutdown(ctx) // want `already done`
	}
}

func await(ctx context.Context) { <-ctx.Done() }

func pause(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
}

func bounded(ctx context.Context, stop func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return stop(ctx)
}

func ThroughHelpers(ctx context.Context, server *http.Server) error {
	await(ctx)
	return bounded(ctx, server.Shutdown) // want `bounded is given a context that is already done`
}

func AfterPause(ctx context.Context, server *http.Server) error {
	pause(ctx)
	return bounded(ctx, server.Shutdown)
}

type Service struct {
	ctx    context.Context
	server *http.Server
}

func (s *Service) Watch() error {
	<-s.ctx.Done()
	return s.server.Shutdown(s.ctx) // want `already done`
}

func awaitSignal(ctx context.Context) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
}

// Only the helper's own context is done.
func AfterSignal(ctx context.Context, server *http.Server) error {
	awaitSignal(ctx)
	return server.Shutdown(ctx)
}
