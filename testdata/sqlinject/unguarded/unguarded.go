// Package unguarded tests a request's text in ways that let SQL through.
package unguarded

import (
	"context"
	"errors"
	"log"
	"net/http"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

var (
	pool     *pgxpool.Pool
	isColumn = map[string]bool{"id": true}
	columnOf = map[string]string{"new": "id"}
)

const list = "SELECT id FROM books ORDER BY "

func NotEmpty(r *http.Request) {
	if sort := r.FormValue("sort"); sort != "" && len(sort) < 40 {
		pool.Exec(r.Context(), list+sort) // want `from a request`
	}
}

func Default(r *http.Request) {
	sort := r.FormValue("sort")
	if sort == "" {
		sort = "id"
	}
	pool.Exec(r.Context(), list+sort) // want `from a request`
}

func Alias(r *http.Request) {
	sort := r.FormValue("sort")
	if sort == "newest" {
		sort = "id DESC"
	}
	pool.Exec(r.Context(), list+sort) // want `from a request`
}

func AllBut(r *http.Request) {
	if state := r.FormValue("state"); state != "all" {
		pool.Exec(r.Context(), "SELECT id FROM books WHERE state = '"+state+"'") // want `from a request`
	}
}

func Fallback(r *http.Request) {
	sort := r.FormValue("sort")
	if column, ok := columnOf[sort]; ok {
		sort = column
	}
	pool.Exec(r.Context(), list+sort) // want `from a request`
}

func Descending(r *http.Request) {
	sort, way := r.FormValue("sort"), " ASC"
	if strings.HasPrefix(sort, "-") {
		sort, way = sort[1:], " DESC"
	}
	pool.Exec(r.Context(), list+sort+way) // want `from a request`
}

func TooLate(r *http.Request) {
	sort := r.FormValue("sort")
	pool.Exec(r.Context(), list+sort) // want `from a request`
	if !isColumn[sort] {
		log.Print("bad sort")
	}
}

func required(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("required")
	}
	return nil
}

func Required(r *http.Request) {
	if title := r.FormValue("title"); required(title) == nil {
		pool.Exec(r.Context(), "DELETE FROM books WHERE title = '"+title+"'") // want `from a request`
	}
}

func Wildcards(r *http.Request) {
	title := strings.ReplaceAll(r.FormValue("title"), "*", "%")
	pool.Exec(r.Context(), "DELETE FROM books WHERE title LIKE '"+title+"'") // want `from a request`
}

func InNameQuotes(r *http.Request) {
	pool.Exec(r.Context(), list+`"`+r.FormValue("sort")+`"`) // want `from a request`
}

func Other(r *http.Request) {
	if way := r.FormValue("way"); way == "ASC" || way == "DESC" {
		pool.Exec(r.Context(), list+r.FormValue("sort")+" "+way) // want `from a request`
	}
}

func Careful(r *http.Request) {
	if sort := r.FormValue("sort"); isColumn[sort] {
		sorted(r.Context(), sort)
	}
}

func Careless(r *http.Request) { sorted(r.Context(), r.FormValue("sort")) }

func sorted(ctx context.Context, sort string) {
	pool.Exec(ctx, list+sort) // want `from a request`
}
