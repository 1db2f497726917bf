package web

import (
	"context"
	"log"
	"net/http"
	"time"
)

type Carts interface {
	Empty(ctx context.Context) error
}

type Handler struct{ Carts Carts }

// No program of this module has middleware that gives a request a deadline.
func (h *Handler) Unbounded(_ http.ResponseWriter, r *http.Request) {
	log.Print(h.Carts.Empty(r.Context())) // want `h.Carts.Empty has a context with no deadline`
}

func (h *Handler) Bounded(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	log.Print(h.Carts.Empty(ctx))
}
