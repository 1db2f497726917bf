package web

import (
	"context"
	"log"
	"net/http"
)

type Carts interface {
	Empty(ctx context.Context) error
}

type Shared struct{ Carts Carts }

func (h *Shared) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	log.Print(h.Carts.Empty(r.Context())) // want `h.Carts.Empty uses the connection in conn, which all requests share`
}

// The same connection is one cause.
func (h *Shared) Again(_ http.ResponseWriter, r *http.Request) { log.Print(h.Carts.Empty(r.Context())) }

type Pooled struct{ Carts Carts }

func (h *Pooled) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	log.Print(h.Carts.Empty(r.Context()))
}
