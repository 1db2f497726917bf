// Package direct has handlers that send statements themselves.
package direct

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/labstack/echo/v4"
)

type API struct{ pool *pgxpool.Pool }

func (a *API) Query(w http.ResponseWriter, r *http.Request) {
	a.pool.Exec(r.Context(), "SELECT id FROM books ORDER BY "+r.URL.Query().Get("sort")) // want `^text from a request becomes part of the statement, so a client can run SQL of its choice.*; pass a value as an argument, and choose a name from constants$`
}

func (a *API) Path(w http.ResponseWriter, r *http.Request) {
	sql := fmt.Sprintf("DELETE FROM books WHERE title = '%s'", r.PathValue("title")) // want `from a request .*; pass it as an argument$`
	a.pool.Exec(r.Context(), sql)
}

func (a *API) Header(w http.ResponseWriter, r *http.Request) {
	a.pool.Exec(r.Context(), "SET search_path TO "+r.Header.Get("X-Tenant")) // want `from a request`
}

func (a *API) Body(w http.ResponseWriter, r *http.Request) {
	var in struct{ Column, Value string }
	if json.NewDecoder(r.Body).Decode(&in) != nil {
		return
	}
	a.pool.Exec(r.Context(), "UPDATE books SET "+in.Column+" = $1", in.Value) // want `from a request`
}

func (a *API) Echo(c echo.Context) error {
	_, err := a.pool.Exec(c.Request().Context(), "DELETE FROM books WHERE id = "+c.Param("id")) // want `from a request`
	return err
}

func (a *API) Argument(w http.ResponseWriter, r *http.Request) {
	a.pool.Exec(r.Context(), "DELETE FROM books WHERE title = $1", r.FormValue("title"))
}

func (a *API) Number(w http.ResponseWriter, r *http.Request) {
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	a.pool.Exec(r.Context(), "SELECT id FROM books LIMIT "+strconv.Itoa(limit))
}

func (a *API) Sanitized(w http.ResponseWriter, r *http.Request) {
	a.pool.Exec(r.Context(), "SELECT id FROM books ORDER BY "+pgx.Identifier{r.FormValue("sort")}.Sanitize())
}

var orders = map[string]string{"new": "id DESC", "old": "id"}

func (a *API) Chosen(w http.ResponseWriter, r *http.Request) {
	a.pool.Exec(r.Context(), "SELECT id FROM books ORDER BY "+orders[r.FormValue("sort")])
}

func (a *API) Tested(w http.ResponseWriter, r *http.Request) {
	way := r.FormValue("way")
	if way != "ASC" && way != "DESC" {
		return
	}
	a.pool.Exec(r.Context(), "SELECT id FROM books ORDER BY id "+way)
}
