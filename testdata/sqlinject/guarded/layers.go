package guarded

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/Masterminds/squirrel"
	"github.com/labstack/echo/v4"
)

type search struct{ State string }

func TestedEarlier(r *http.Request) {
	switch s := (search{r.FormValue("state")}); s.State {
	case "all", "lent":
		s.run(r.Context())
	}
}

func (s search) run(ctx context.Context) {
	if s.State != "all" {
		pool.Exec(ctx, "SELECT id FROM books WHERE state = '"+s.State+"'")
	}
}

type escaped struct{ Sort string }

func InPlace(r *http.Request) {
	e := &escaped{r.FormValue("sort")}
	e.Sort = quoted(e.Sort)
	pool.Exec(r.Context(), list+e.Sort)
}

type answer struct{ Table string }

func Answers(c echo.Context) error {
	pool.Exec(c.Request().Context(), "DELETE FROM "+answer{"books"}.Table)
	return c.JSON(http.StatusOK, &answer{Table: "books"})
}

func FromMiddleware(c echo.Context) {
	pool.Exec(c.Request().Context(), "DELETE FROM "+c.Get("table").(string))
}

func RequireColumn(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if sort := r.FormValue("column"); isColumn[sort] {
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), sortKey{}, sort)))
		}
	})
}

type sortKey struct{}

func BehindMiddleware(ctx context.Context) { pool.Exec(ctx, list+ctx.Value(sortKey{}).(string)) }

func ReadAgain(r *http.Request) { pool.Exec(r.Context(), list+r.URL.Query().Get("column")) }

type conditions struct {
	terms []string
	args  []any
}

func (c *conditions) add(column string, value any) {
	c.args = append(c.args, value)
	c.terms = append(c.terms, fmt.Sprintf("%s = $%d", column, len(c.args)))
}

func (c *conditions) bind(value any) string {
	c.args = append(c.args, value)
	return fmt.Sprint("$", len(c.args))
}

func OwnBuilder(r *http.Request) {
	var c conditions
	c.add("title", r.FormValue("title"))
	pool.Exec(r.Context(), "SELECT id FROM books WHERE "+strings.Join(c.terms, " AND ")+" AND note = "+c.bind(r.FormValue("note")), c.args...)
}

func where(title string) (string, []any) { return " WHERE title = $1", []any{title} }

func TextAndArguments(r *http.Request) {
	clause, args := where(r.FormValue("title"))
	pool.Exec(r.Context(), "SELECT id FROM books"+clause, args...)
}

func SquirrelValues(r *http.Request) {
	changes := map[string]any{"title": r.FormValue("title")}
	sql, args, _ := squirrel.Update("books").SetMap(changes).Set("note", r.FormValue("note")).
		Where(squirrel.ILike{"title": "%" + r.FormValue("q") + "%"}).Where("id = ?", r.FormValue("id")).PlaceholderFormat(squirrel.Dollar).ToSql()
	pool.Exec(r.Context(), sql, args...)
}

func orElse(text, fallback string) string {
	if text == "" {
		return fallback
	}
	return text
}

func SharedHelper(r *http.Request) {
	pool.Exec(r.Context(), "SELECT id FROM books WHERE title = $1 ORDER BY "+orElse("", "id"), orElse(r.FormValue("title"), "none"))
}

type Sort struct{ column string }

func ParseSort(text string) (Sort, error) { return Sort{text}, check(text) }

func Parsed(r *http.Request) {
	if sort, err := ParseSort(r.FormValue("sort")); err == nil {
		pool.Exec(r.Context(), list+sort.column)
	}
}

func TypeOnly(r *http.Request) {
	var in struct{ Value any }
	json.NewDecoder(r.Body).Decode(&in)
	if number, ok := in.Value.(float64); ok {
		pool.Exec(r.Context(), "SELECT id FROM books LIMIT "+strings.TrimSpace(fmt.Sprint(number)))
	}
}

func ValidateFirst(w http.ResponseWriter, r *http.Request) {
	if isSorted(r) {
		pool.Exec(r.Context(), list+r.FormValue("by"))
	}
}

func isSorted(r *http.Request) bool { return isColumn[r.FormValue("by")] }

func lookUp(ctx context.Context, slug string) (schema string) {
	pool.QueryRow(ctx, "SELECT name FROM tenants WHERE slug = $1", slug).Scan(&schema)
	return schema
}

func LookedUp(r *http.Request) {
	pool.Exec(r.Context(), "SET search_path TO "+lookUp(r.Context(), r.FormValue("tenant")))
}

type column struct{ name, sql string }

func FromTable(r *http.Request, known []column) {
	for _, c := range known {
		if c.name == r.FormValue("sort") {
			pool.Exec(r.Context(), list+c.sql)
		}
	}
}

func Redirected(r *http.Request) {
	sort := r.FormValue("sort")
	switch strings.ToLower(sort) {
	case "new":
		sort = "id DESC"
	case "":
		sort = "id"
	default:
		return
	}
	pool.Exec(r.Context(), list+sort)
}

func ClearedInLiteral(r *http.Request) {
	sort := r.FormValue("sort")
	if !isColumn[sort] {
		sort = "id"
	}
	go func() { pool.Exec(r.Context(), list+sort) }()
}

func EscapedThenCaptured(r *http.Request) {
	sort := r.FormValue("sort")
	sort = quoted(sort)
	go func() { pool.Exec(r.Context(), strings.ToLower(list+sort)) }()
}

func EscapedEach(r *http.Request) {
	fields := strings.Split(r.FormValue("fields"), ",")
	for i := range fields {
		fields[i] = quoted(fields[i])
	}
	pool.Exec(r.Context(), list+strings.Join(fields, ", "))
}

func DeletedUnknown(r *http.Request) {
	var changes map[string]any
	json.NewDecoder(r.Body).Decode(&changes)
	for _, column := range columns {
		if value, ok := changes[column]; ok {
			pool.Exec(r.Context(), "UPDATE books SET "+column+" = $1", value)
		}
	}
}

func Stripped(r *http.Request) {
	pool.Exec(r.Context(), "SELECT id FROM books WHERE title = '"+strings.ReplaceAll(r.FormValue("title"), "'", "''")+"'")
	pool.Exec(r.Context(), list+identifier.FindString(r.FormValue("sort")))
}

func literal(text string) string {
	out := []byte{'\''}
	for i := range len(text) {
		if text[i] == '\'' {
			out = append(out, '\'')
		}
		out = append(out, text[i])
	}
	return string(append(out, '\''))
}

func OwnQuoting(r *http.Request) {
	pool.Exec(r.Context(), "SELECT id FROM books WHERE title = "+literal(r.FormValue("title")))
}

func doubled(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return strings.Join(strings.Split(text, "'"), "''")
}

func bySplitting(text string) string { return strings.Join(strings.Split(text, "'"), "''") }

func OwnDoubling(r *http.Request) {
	pool.Exec(r.Context(), "SELECT id FROM books WHERE title IN ('"+doubled(r.FormValue("a"))+"', '"+bySplitting(r.FormValue("b"))+"')")
}
