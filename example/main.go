// Shop is a small order service with the mistakes that pgxlint is for. They are deliberate.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"
	"time"

	"example.com/shop/cancel"
	"example.com/shop/db"
	"example.com/shop/orders"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	database, err := db.Open(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer database.Close()
	store := orders.NewStore(database)

	mux := http.NewServeMux()
	mux.HandleFunc("GET /customers/{id}/orders", func(w http.ResponseWriter, r *http.Request) {
		list, err := store.List(r.Context(), r.PathValue("id"))
		respond(w, list, err)
	})
	mux.HandleFunc("GET /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		order, err := store.Get(r.Context(), r.PathValue("id"))
		respond(w, order, err)
	})
	mux.HandleFunc("POST /customers/{id}/orders/{item}", func(w http.ResponseWriter, r *http.Request) {
		err := store.Place(r.Context(), r.PathValue("id"), r.PathValue("item"))
		respond(w, "placed", err)
	})
	mux.HandleFunc("DELETE /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		err := cancel.Order(r.Context(), store, r.PathValue("id"))
		respond(w, "cancelled", err)
	})
	server := &http.Server{Addr: "localhost:8080", Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	return server.ListenAndServe()
}

func respond[T any](w http.ResponseWriter, body T, err error) {
	switch {
	case errors.Is(err, orders.ErrNotFound):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, orders.ErrSoldOut), errors.Is(err, cancel.ErrShipped):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		log.Print(err)
		http.Error(w, "internal error", http.StatusInternalServerError)
	default:
		if err := json.NewEncoder(w).Encode(body); err != nil {
			log.Print(err)
		}
	}
}
