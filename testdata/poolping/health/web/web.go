package web

import (
	"context"
	"net/http"
)

type Pinger interface{ Ping(context.Context) error }

type Handler struct{ db Pinger }

func NewHandler(db Pinger) *Handler { return &Handler{db} }

func (h *Handler) Ready(w http.ResponseWriter, r *http.Request) { respond(w, h.db.Ping(r.Context())) }

func Router(h *Handler) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/ready", h.Ready)
	return mux
}

func Ready(check func(context.Context) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { respond(w, check(r.Context())) }
}

type Check func(context.Context) error

func (c Check) Ping(ctx context.Context) error { return c(ctx) }

type Named struct {
	Name string
	Run  func(context.Context) error
}

func (n Named) Ping(ctx context.Context) error { return n.Run(ctx) }

type Checks struct{ all []Pinger }

func (c *Checks) Add(check Pinger) { c.all = append(c.all, check) }

func (c *Checks) Run(ctx context.Context) error {
	failed := make(chan error, len(c.all))
	for _, check := range c.all {
		go func(check Pinger) { failed <- check.Ping(ctx) }(check)
	}
	return <-failed
}

func (c *Checks) ServeHTTP(w http.ResponseWriter, r *http.Request) { respond(w, c.Run(r.Context())) }

func respond(w http.ResponseWriter, err error) {
	if err != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
