package api

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"strconv"

	"example.com/testdata/clean/guide/repository"
)

type handlers struct {
	books *repository.Books
	loans *repository.Loans
}

func NewRouter(books *repository.Books, loans *repository.Loans) http.Handler {
	h := &handlers{books: books, loans: loans}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /books", h.list)
	mux.HandleFunc("GET /books/{id}", h.get)
	mux.HandleFunc("POST /books/{id}/loans", h.lend)
	return mux
}

func (h *handlers) list(w http.ResponseWriter, r *http.Request) {
	books, err := h.books.List(r.Context())
	reply(w, books, err)
}

func (h *handlers) get(w http.ResponseWriter, r *http.Request) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	book, err := h.books.Get(r.Context(), id)
	reply(w, book, err)
}

func (h *handlers) lend(w http.ResponseWriter, r *http.Request) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	loan, err := h.loans.Lend(r.Context(), id, r.FormValue("reader"))
	reply(w, map[string]int64{"loan": loan}, err)
}

func reply(w http.ResponseWriter, body any, err error) {
	switch {
	case errors.Is(err, repository.ErrNotFound):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, repository.ErrUnavailable):
		http.Error(w, err.Error(), http.StatusConflict)
	case errors.Is(err, context.DeadlineExceeded):
		http.Error(w, "database is busy", http.StatusGatewayTimeout)
	case err != nil:
		log.Printf("request failed: %v", err)
		http.Error(w, "internal error", http.StatusInternalServerError)
	default:
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(body); err != nil {
			log.Printf("write reply: %v", err)
		}
	}
}
