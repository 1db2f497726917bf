// Package carried takes a request's text to a statement by many ways.
package carried

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/Masterminds/squirrel"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/labstack/echo/v4"
)

var pool *pgxpool.Pool

const list = "SELECT id FROM books ORDER BY "

func Cookie(r *http.Request) {
	cookie, _ := r.Cookie("sort")
	pool.Exec(r.Context(), list+cookie.Value) // want `from a request`
}

func Cut(r *http.Request) {
	_, way, _ := strings.Cut(r.FormValue("sort"), ":")
	pool.Exec(r.Context(), list+"id "+way) // want `from a request`
}

func Or(r *http.Request) {
	pool.Exec(r.Context(), list+cmp.Or(r.FormValue("sort"), "id")) // want `from a request`
}

func Cursor(r *http.Request) {
	after, _ := base64.StdEncoding.DecodeString(r.FormValue("cursor"))
	pool.Exec(r.Context(), "SELECT id FROM books WHERE id > "+string(after)) // want `from a request`
}

func List(r *http.Request) {
	pool.Exec(r.Context(), "DELETE FROM books WHERE id IN ("+strings.Join(r.URL.Query()["id"], ",")+")") // want `from a request`
}

func Conditions(r *http.Request) {
	conditions := []string{"true"}
	for column := range r.URL.Query() {
		conditions = append(conditions, column+" IS NULL") // want `from a request`
	}
	pool.Exec(r.Context(), "SELECT id FROM books WHERE "+strings.Join(conditions, " AND "))
}

func Builder(r *http.Request) {
	var sql strings.Builder
	sql.WriteString(list)
	sql.WriteString(r.FormValue("sort")) // want `from a request`
	pool.Exec(r.Context(), sql.String())
}

func Squirrel(r *http.Request) {
	sql, args, _ := squirrel.Select("id").From("books").
		Where(squirrel.Eq{"title": r.FormValue("title")}).
		OrderBy(r.FormValue("sort")). // want `from a request`
		PlaceholderFormat(squirrel.Dollar).ToSql()
	pool.Exec(r.Context(), sql, args...)
}

func Template(r *http.Request) {
	pool.Exec(r.Context(), strings.Replace(list+"{sort}", "{sort}", r.FormValue("sort"), 1)) // want `from a request`
}

func Literal(r *http.Request) {
	sort := r.FormValue("sort")
	pgx.BeginFunc(r.Context(), pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(r.Context(), list+sort) // want `from a request`
		return err
	})
}

func Patch(r *http.Request) {
	var changes map[string]any
	json.NewDecoder(r.Body).Decode(&changes)
	for column, value := range changes {
		pool.Exec(r.Context(), "UPDATE books SET "+column+" = $1", value) // want `from a request`
	}
}

type order struct{ Lines []struct{ Code string } }

func Unmarshalled(r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var in order
	json.Unmarshal(body, &in)
	pool.Exec(r.Context(), "DELETE FROM books WHERE id = "+in.Lines[0].Code) // want `from a request`
}

type (
	bound   struct{ Sort string }
	made    struct{ Sort string }
	generic struct{ Sort string }
	helped  struct{ Sort string }
	copied  struct{ Sort string }
)

func Bound(c echo.Context) {
	var in bound
	c.Bind(&in)
	pool.Exec(c.Request().Context(), list+in.Sort)         // want `from a request`
	pool.Exec(c.Request().Context(), list+copied(in).Sort) // want `from a request`
}

func Made(c echo.Context) {
	in := &made{Sort: "id"}
	c.Bind(in)
	pool.Exec(c.Request().Context(), list+in.Sort) // want `from a request`
}

func decode[T any](r *http.Request) (T, error) {
	var v T
	err := json.NewDecoder(r.Body).Decode(&v)
	return v, err
}

func Generic(r *http.Request) {
	in, _ := decode[generic](r)
	pool.Exec(r.Context(), list+in.Sort) // want `from a request`
}

func readJSON(r *http.Request, into any) error { return json.NewDecoder(r.Body).Decode(into) }

func Helped(r *http.Request) {
	var in helped
	readJSON(r, &in)
	pool.Exec(r.Context(), list+in.Sort) // want `from a request`
}

func paging(r *http.Request) (limit int, sort string) { return 10, r.FormValue("sort") }

func SecondResult(r *http.Request) {
	limit, sort := paging(r)
	pool.Exec(r.Context(), fmt.Sprintf("SELECT id FROM books ORDER BY %s LIMIT %d", sort, limit)) // want `from a request`
}

type tenantKey struct{}

func Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), tenantKey{}, r.Header.Get("X-Tenant"))))
	})
}

func InContext(ctx context.Context) {
	tenant, _ := ctx.Value(tenantKey{}).(string)
	pool.Exec(ctx, "SET search_path TO "+tenant) // want `from a request`
}

type options struct{ sort *string }

func sortBy(sort string) func(*options) { return func(o *options) { o.sort = &sort } }

func Option(r *http.Request) {
	var o options
	sortBy(r.FormValue("sort"))(&o)
	pool.Exec(r.Context(), list+*o.sort) // want `from a request`
}

func clause(sort string) string { return " ORDER BY " + sort }

func Clause(r *http.Request) {
	pool.Exec(r.Context(), "SELECT id FROM books"+clause(r.FormValue("sort"))) // want `from a request`
}

func Console(r *http.Request) {
	pool.Exec(r.Context(), r.FormValue("sql")) // want `from a request`
}
