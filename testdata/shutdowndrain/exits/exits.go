package exits

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync/atomic"

	_ "github.com/jackc/pgx/v5/pgxpool"
	"google.golang.org/grpc"
)

func Foreground(server *http.Server, quit chan os.Signal) {
	go func() {
		<-quit
		server.Shutdown(context.Background())
	}()
	log.Fatal(server.ListenAndServe()) // want `the process exits on http.ErrServerClosed`
}

func AfterWait(server *http.Server, quit chan os.Signal) {
	drained := make(chan struct{})
	go func() {
		<-quit
		server.Shutdown(context.Background())
		close(drained)
	}()
	err := server.ListenAndServe()
	<-drained
	log.Fatal(err)
}

func EitherListener(ctx context.Context, server *http.Server, secure bool) {
	defer server.Shutdown(ctx)
	go func() {
		var err error
		if secure {
			err = server.ListenAndServeTLS("cert", "key")
		} else {
			err = server.ListenAndServe()
		}
		if err != nil {
			panic(err) // want `exits on http.ErrServerClosed`
		}
	}()
}

func Tested(ctx context.Context, server, metrics *http.Server, stopping *atomic.Bool) {
	defer server.Shutdown(ctx)
	go func() {
		if err := server.ListenAndServe(); err != nil && !errors.Is(err, http.ErrServerClosed) {
			log.Fatal(err)
		}
	}()
	go func() {
		if err := server.ListenAndServe(); err != nil && !stopping.Load() {
			log.Fatal(err)
		}
	}()
	go func() { log.Fatal(metrics.ListenAndServe()) }() // is never drained
}

func listen(server *http.Server) error { return fmt.Errorf("listen: %w", server.ListenAndServe()) }

func Wrapped(ctx context.Context, server *http.Server) {
	defer server.Shutdown(ctx)
	go func() {
		if err := listen(server); err != http.ErrServerClosed {
			os.Exit(1) // want `exits on http.ErrServerClosed`
		}
	}()
	go func() {
		if err := listen(server); !errors.Is(err, http.ErrServerClosed) {
			os.Exit(1)
		}
	}()
}

func start() *http.Server {
	server := &http.Server{}
	go func() { log.Fatal(server.ListenAndServe()) }()
	return server
}

func Started(ctx context.Context) {
	server := start() // want `exits on http.ErrServerClosed`
	server.Shutdown(ctx)
}

// Serve returns nil after GracefulStop.
func RPC(server *grpc.Server) {
	defer server.GracefulStop()
	if err := server.Serve(nil); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	server := &http.Server{}
	context.AfterFunc(ctx, func() { server.Shutdown(context.Background()) })
	return server.ListenAndServe()
}

func Main(ctx context.Context) {
	if err := run(ctx); err != nil {
		log.Fatal(err) // want `exits on http.ErrServerClosed`
	}
}

// The drain cannot start before the server has returned.
func DrainedAfter(ctx context.Context, server *http.Server) {
	defer server.Shutdown(ctx)
	log.Fatal(server.ListenAndServe())
}

type Unused struct{ server *http.Server }

func (u *Unused) Start()                         { log.Fatal(u.server.ListenAndServe()) }
func (u *Unused) Halt(ctx context.Context) error { return u.server.Shutdown(ctx) }

type Used struct{ server *http.Server }

func (u *Used) Start()                         { log.Fatal(u.server.ListenAndServe()) } // want `exits on http.ErrServerClosed`
func (u *Used) Stop(ctx context.Context) error { return u.server.Shutdown(ctx) }

func Stop(ctx context.Context, u *Used) error { return u.Stop(ctx) }
