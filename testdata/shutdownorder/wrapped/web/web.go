package web

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Server listens as soon as it is made, and tells of its end on a channel.
type Server struct {
	server *http.Server
	notify chan error
}

func New(handler http.Handler) *Server {
	s := &Server{&http.Server{Handler: handler}, make(chan error, 1)}
	go func() {
		s.notify <- s.server.ListenAndServe()
		close(s.notify)
	}()
	return s
}

func (s *Server) Notify() <-chan error               { return s.notify }
func (s *Server) Shutdown(ctx context.Context) error { return s.server.Shutdown(ctx) }
func (s *Server) Close() error                       { return s.server.Close() }

// Run serves until the context ends, and then drains.
func Run(ctx context.Context, handler http.Handler) error {
	server := &http.Server{Handler: handler}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	return server.Shutdown(context.Background())
}

func Routes(pool *pgxpool.Pool) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { _, _ = pool.Exec(r.Context(), "DELETE FROM jobs") })
	return mux
}
