package drains

import (
	"context"
	"net/http"
	"os"
	"time"

	_ "github.com/jackc/pgx/v5/pgxpool"
	"google.golang.org/grpc"
)

func Detached(ctx context.Context, server *http.Server) error {
	return server.Shutdown(context.WithoutCancel(ctx)) // want `server.Shutdown drains the server with no deadline`
}

func plain(ctx context.Context, server *http.Server) error { return server.Shutdown(ctx) }

func bounded(ctx context.Context, server *http.Server) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return plain(ctx, server)
}

func ThroughHelpers(a, b *http.Server) {
	plain(context.Background(), a) // want `plain drains the server with no deadline`
	bounded(context.Background(), b)
}

func RPC(server *grpc.Server, quit chan os.Signal) {
	<-quit
	server.GracefulStop() // want `no deadline`
}

// The cause is in RPC.
func CallsRPC(server *grpc.Server, quit chan os.Signal) { RPC(server, quit) }

func RPCWithTimer(server *grpc.Server, quit chan os.Signal) {
	<-quit
	defer time.AfterFunc(time.Second, server.Stop).Stop()
	server.GracefulStop()
}

func CallerMayHaveTimer(server *grpc.Server) { server.GracefulStop() }
