// Package guarded lets a request choose a name, and keeps it from choosing more.
package guarded

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5/pgxpool"
)

var (
	pool       *pgxpool.Pool
	errSort    = errors.New("bad sort")
	columns    = []string{"id", "title"}
	isColumn   = map[string]bool{"id": true}
	columnSet  = map[string]struct{}{"id": {}}
	columnOf   = map[string]string{"new": "id"}
	identifier = regexp.MustCompile(`^[a-z_]+$`)
)

const list = "SELECT id FROM books ORDER BY "

func Switch(r *http.Request) {
	sort := r.FormValue("sort")
	switch sort {
	case "id", "title":
	default:
		sort = "id"
	}
	pool.Exec(r.Context(), list+sort)
}

func Contains(r *http.Request) {
	if sort := r.FormValue("sort"); slices.Contains(columns, sort) {
		pool.Exec(r.Context(), list+sort)
	}
}

func Index(r *http.Request) {
	if sort := r.FormValue("sort"); slices.Index(columns, sort) >= 0 {
		pool.Exec(r.Context(), list+sort)
	}
}

func ContainsFunc(r *http.Request) {
	sort := r.FormValue("sort")
	if slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, sort) }) {
		pool.Exec(r.Context(), list+sort)
	}
}

func Flags(r *http.Request) {
	if sort := r.FormValue("sort"); isColumn[sort] {
		pool.Exec(r.Context(), list+sort)
	}
}

func Set(r *http.Request) {
	sort := r.FormValue("sort")
	if _, ok := columnSet[sort]; ok {
		pool.Exec(r.Context(), list+sort)
	}
}

func Entry(r *http.Request) {
	if sort := r.FormValue("sort"); columnOf[sort] != "" {
		pool.Exec(r.Context(), list+sort)
	}
}

func Pattern(r *http.Request) {
	if sort := r.FormValue("sort"); identifier.MatchString(sort) {
		pool.Exec(r.Context(), list+sort)
	}
}

func PatternOfBytes(r *http.Request) {
	if sort := r.FormValue("sort"); identifier.Match([]byte(sort)) {
		pool.Exec(r.Context(), list+sort)
	}
}

func Loop(r *http.Request) {
	sort, found := r.FormValue("sort"), false
	for _, column := range columns {
		found = found || column == sort
	}
	if found {
		pool.Exec(r.Context(), list+sort)
	}
}

func Letters(r *http.Request) {
	sort := r.FormValue("sort")
	for _, char := range sort {
		if !unicode.IsLetter(char) {
			return
		}
	}
	pool.Exec(r.Context(), list+sort)
}

func ReadTwice(r *http.Request) {
	query := r.URL.Query()
	if isColumn[query.Get("sort")] {
		pool.Exec(r.Context(), list+query.Get("sort"))
	}
}

func Prefixed(r *http.Request) {
	sort := r.FormValue("sort")
	if isColumn[strings.TrimPrefix(sort, "-")] {
		pool.Exec(r.Context(), list+strings.TrimPrefix(sort, "-"))
	}
}

func Each(r *http.Request) {
	fields := strings.Split(r.FormValue("fields"), ",")
	for _, field := range fields {
		if !isColumn[field] {
			return
		}
	}
	pool.Exec(r.Context(), list+strings.Join(fields, ", "))
}

func Kept(r *http.Request) {
	var kept []string
	for field := range strings.SplitSeq(r.FormValue("fields"), ",") {
		if isColumn[field] {
			kept = append(kept, field)
		}
	}
	pool.Exec(r.Context(), list+strings.Join(kept, ", "))
}

func Parts(r *http.Request) {
	parts := strings.Split(r.FormValue("sort"), ":")
	if len(parts) == 2 && isColumn[parts[0]] && (parts[1] == "asc" || parts[1] == "desc") {
		pool.Exec(r.Context(), list+parts[0]+" "+parts[1])
	}
}

func Keys(r *http.Request) {
	for key, values := range r.URL.Query() {
		if isColumn[key] {
			pool.Exec(r.Context(), "DELETE FROM books WHERE "+key+" = $1", values[0])
		}
	}
}

func check(sort string) error {
	if !isColumn[sort] {
		return errSort
	}
	return nil
}

func Helper(r *http.Request) {
	if sort := r.FormValue("sort"); check(sort) == nil {
		pool.Exec(r.Context(), list+sort)
	}
}

func checkAll(fields []string) error {
	for _, field := range fields {
		if err := check(field); err != nil {
			return err
		}
	}
	return nil
}

func HelperOfAll(r *http.Request) {
	if fields := r.URL.Query()["field"]; checkAll(fields) == nil {
		pool.Exec(r.Context(), list+strings.Join(fields, ", "))
	}
}

func checkPage(ctx context.Context, sort, way string, limit int) error {
	if !isColumn[sort] || way != "ASC" && way != "DESC" || limit > 100 {
		return errSort
	}
	return ctx.Err()
}

func HelperOfSeveral(r *http.Request) {
	if sort, way := r.FormValue("sort"), r.FormValue("way"); checkPage(r.Context(), sort, way, 10) == nil {
		pool.Exec(r.Context(), list+sort+" "+way)
	}
}

func mustBeColumn(sort string) {
	if !isColumn[sort] {
		panic(errSort)
	}
}

func HelperThatPanics(r *http.Request) {
	sort := r.FormValue("sort")
	mustBeColumn(sort)
	pool.Exec(r.Context(), list+sort)
}

func accepts(w http.ResponseWriter, sort string) bool {
	if !isColumn[sort] {
		http.Error(w, "bad sort", http.StatusBadRequest)
		return false
	}
	return true
}

func HelperThatAnswers(w http.ResponseWriter, r *http.Request) {
	if sort := r.FormValue("sort"); accepts(w, sort) {
		pool.Exec(r.Context(), list+sort)
	}
}

func orDefault(sort string) string {
	if isColumn[sort] {
		return sort
	}
	return "id"
}

func HelperThatChooses(r *http.Request) { pool.Exec(r.Context(), list+orDefault(r.FormValue("sort"))) }

type Way string

func (w Way) IsValid() bool { return w == "ASC" || w == "DESC" }

func Enum(r *http.Request) {
	if way := r.FormValue("way"); Way(way).IsValid() {
		pool.Exec(r.Context(), list+"id "+way)
	}
}

type Column string

func (c Column) String() string { return columnOf[string(c)] }

func Stringer(r *http.Request) {
	pool.Exec(r.Context(), fmt.Sprintf("SELECT id FROM books ORDER BY %s", Column(r.FormValue("sort"))))
}

func isTable(ctx context.Context, name string) (exists bool, err error) {
	err = pool.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = $1)", name).Scan(&exists)
	return exists, err
}

func InDatabase(r *http.Request) {
	table := r.FormValue("table")
	if exists, _ := isTable(r.Context(), table); exists {
		pool.Exec(r.Context(), "SELECT count(*) FROM "+table)
	}
}

func AfterDefault(r *http.Request) {
	sort := r.FormValue("sort")
	if sort == "" {
		sort = "id"
	}
	if isColumn[sort] {
		pool.Exec(r.Context(), list+sort)
	}
}

func WholeName(r *http.Request) {
	if table := "books_" + r.FormValue("tenant"); identifier.MatchString(table) {
		pool.Exec(r.Context(), "SELECT count(*) FROM "+table)
	}
}

func Repeated(r *http.Request) {
	ids := r.URL.Query()["id"]
	pool.Exec(r.Context(), "DELETE FROM books WHERE id IN (0"+strings.Repeat(", 0", len(ids))+")")
	pool.Exec(r.Context(), list+fmt.Sprint(len(r.FormValue("sort"))))
}

func Hexadecimal(r *http.Request) {
	name := fmt.Sprintf("t_%x", r.FormValue("tenant"))
	pool.Exec(r.Context(), "SELECT id FROM "+strings.ToLower(name))
}

func letters(text string) string {
	var kept strings.Builder
	for _, char := range text {
		if unicode.IsLetter(char) {
			kept.WriteRune(char)
		}
	}
	return kept.String()
}

func Filtered(r *http.Request) { pool.Exec(r.Context(), list+letters(r.FormValue("sort"))) }

var quotes = strings.NewReplacer(`"`, `""`)

func quoted(name string) string { return `"` + quotes.Replace(name) + `"` }

func Quoted(r *http.Request) { pool.Exec(r.Context(), list+quoted(r.FormValue("sort"))) }

func Commented(r *http.Request) {
	pool.Exec(r.Context(), "/* "+r.Method+" "+r.Pattern+" */ "+list+"id")
}
