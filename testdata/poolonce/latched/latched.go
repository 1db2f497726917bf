package latched

import (
	"context"
	"net/http"
	"os"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgxpool"
)

type Server struct {
	mu            sync.Mutex
	pool          *pgxpool.Pool
	made, enabled bool
	started       atomic.Bool
}

func (s *Server) get(ctx context.Context) (*pgxpool.Pool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.made {
		return s.pool, nil
	}
	pool, err := pgxpool.New(ctx, os.Getenv("DB"))
	if err != nil {
		return nil, err
	}
	s.pool, s.made = pool, true
	return pool, nil
}

func (s *Server) ready() bool { return s.pool != nil }

func (s *Server) keep(pool *pgxpool.Pool) { s.pool, s.made = pool, true }

func (s *Server) Flag(w http.ResponseWriter, r *http.Request) {
	if pool, err := s.get(r.Context()); err == nil {
		_, _ = pool.Exec(r.Context(), "SELECT 1")
	}
}

func (s *Server) TestInHelper(w http.ResponseWriter, r *http.Request) {
	if !s.ready() {
		pool, err := pgxpool.New(r.Context(), os.Getenv("DB"))
		if err != nil {
			return
		}
		s.pool = pool
	}
}

func (s *Server) SetInHelper(w http.ResponseWriter, r *http.Request) {
	if !s.made {
		pool, err := pgxpool.New(r.Context(), os.Getenv("DB"))
		if err != nil {
			return
		}
		s.keep(pool)
	}
}

func (s *Server) Atomic(w http.ResponseWriter, r *http.Request) {
	if s.started.CompareAndSwap(false, true) {
		pool, err := pgxpool.New(r.Context(), os.Getenv("DB"))
		if err != nil {
			return
		}
		s.pool = pool
	}
}

func (s *Server) NeverSet(w http.ResponseWriter, r *http.Request) {
	if s.enabled {
		pool, err := pgxpool.New(r.Context(), os.Getenv("DB")) // want `for every request`
		if err != nil {
			return
		}
		s.pool = pool
	}
}
