package guarded

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

type page struct{ Sort string }

func (p page) validate() error { return check(p.Sort) }

func Validated(r *http.Request) {
	if p := (page{r.FormValue("sort")}); p.validate() == nil {
		pool.Exec(r.Context(), list+p.Sort)
	}
}

type listing struct {
	Sort    string
	Allowed []string
}

func (l listing) column() string {
	for _, allowed := range l.Allowed {
		if l.Sort == allowed {
			return strings.TrimPrefix(l.Sort, "-")
		}
	}
	panic(errSort)
}

func Method(r *http.Request) {
	pool.Exec(r.Context(), list+listing{r.FormValue("sort"), columns}.column())
}

type tagged struct {
	Sort  string   `json:"sort" validate:"required,oneof=id title"`
	Way   *string  `json:"way" binding:"omitempty,oneof=asc desc"`
	More  []string `json:"more" validate:"dive,alpha"`
	Own   string   `json:"own" validate:"required,column"`
	Table string   `json:"-"`
}

func Tags(r *http.Request) {
	in := tagged{Table: "books"}
	json.NewDecoder(r.Body).Decode(&in)
	pool.Exec(r.Context(), "SELECT id FROM "+in.Table+" ORDER BY "+in.Sort+" "+*in.Way+", "+strings.Join(in.More, ", ")+", "+in.Own)
}

type filledByHand struct {
	Sort string `validate:"oneof=id title"`
}

func TagsWithNoDecoder(r *http.Request, validate func(any) error) {
	if in := (filledByHand{r.FormValue("sort")}); validate(in) == nil {
		pool.Exec(r.Context(), list+in.Sort)
	}
}

type direction string

func (d *direction) UnmarshalText(text []byte) error {
	if *d = "ASC"; string(text) == "down" {
		*d = "DESC"
	}
	return nil
}

func DecodesItself(r *http.Request) {
	var in struct{ Direction direction }
	json.NewDecoder(r.Body).Decode(&in)
	pool.Exec(r.Context(), list+"id "+string(in.Direction))
}

func Overwritten(r *http.Request) {
	var in struct{ Order string }
	json.NewDecoder(r.Body).Decode(&in)
	in.Order = columnOf[in.Order]
	pool.Exec(r.Context(), list+in.Order)
}

type normalised struct{ Sort string }

func (n *normalised) normalise() { n.Sort = orDefault(n.Sort) }

func Normalised(r *http.Request) {
	n := normalised{r.FormValue("sort")}
	n.normalise()
	pool.Exec(r.Context(), list+n.Sort)
}

type selection struct{ Fields []string }

func (s selection) isValid() bool {
	return !slices.ContainsFunc(s.Fields, func(field string) bool { return !isColumn[field] })
}

func AllFields(r *http.Request) {
	if s := (selection{r.URL.Query()["field"]}); s.isValid() {
		pool.Exec(r.Context(), list+strings.Join(s.Fields, ", "))
	}
}

func Patch(r *http.Request) {
	var changes map[string]any
	json.NewDecoder(r.Body).Decode(&changes)
	for column := range changes {
		if !isColumn[column] {
			return
		}
	}
	update(r.Context(), changes)
}

func update(ctx context.Context, changes map[string]any) {
	for column, value := range changes {
		pool.Exec(ctx, "UPDATE books SET "+column+" = $1", value)
	}
}

func ValuesOnly(r *http.Request) {
	assign(r.Context(), map[string]string{"title": r.FormValue("title")})
}

func assign(ctx context.Context, changes map[string]string) {
	for column, value := range changes {
		pool.Exec(ctx, "UPDATE books SET "+column+" = $1", value)
	}
}

// A struct with no name shares nothing with another.
func OtherStruct(r *http.Request) {
	var in struct{ Name, Note string }
	json.NewDecoder(r.Body).Decode(&in)
	for _, table := range []struct{ Name string }{{"books"}, {"loans"}} {
		pool.Exec(r.Context(), "DELETE FROM "+table.Name+" WHERE note = $1", in.Note)
	}
}

type (
	contextKey string
)

var tableKey, termKey = contextKey("table"), contextKey("term")

func Context(r *http.Request) {
	ctx := context.WithValue(context.WithValue(r.Context(), tableKey, "books"), termKey, r.FormValue("term"))
	pool.Exec(ctx, "SELECT id FROM "+ctx.Value(tableKey).(string))
}

type settings struct{ Schema string }

func Upstream(ctx context.Context, client *http.Client) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://example.com/books", nil)
	pool.Exec(ctx, "SELECT id FROM "+strings.TrimPrefix(request.URL.Path, "/"))
	response, _ := client.Do(request)
	var s settings
	json.NewDecoder(response.Body).Decode(&s)
	pool.Exec(ctx, "SET search_path TO "+s.Schema)
}

type optional[T any] struct{ value T }

func some[T any](value T) optional[T] { return optional[T]{value} }

func (o optional[T]) get() T { return o.value }

func Container(r *http.Request) {
	title, order := some(r.FormValue("title")), some("id")
	pool.Exec(r.Context(), "SELECT id FROM books WHERE title = $1 ORDER BY "+order.get()+", "+order.value, title.get())
}

type sorting struct{ Column string }

func (s *sorting) set(column string) { s.Column = column }

func SetBySwitch(r *http.Request) {
	var s sorting
	switch by := strings.TrimSpace(r.FormValue("sort")); by {
	case "id", "title":
		s.set(by)
	}
	pool.Exec(r.Context(), list+s.Column)
}

func NamedResult(r *http.Request) (order string, err error) {
	defer func() { _ = recover() }()
	if order = r.FormValue("sort"); !slices.Contains(columns, order) {
		return "", errSort
	}
	return order, nil
}

func FromNamedResult(r *http.Request) {
	order, _ := NamedResult(r)
	pool.Exec(r.Context(), list+order)
}

func ReturnedWithError(text string) (string, error) {
	if !isColumn[text] {
		return text, errSort
	}
	return text, nil
}

func FromReturnedWithError(r *http.Request) {
	if order, err := ReturnedWithError(r.FormValue("sort")); err == nil {
		pool.Exec(r.Context(), list+order)
	}
}

func EitherList(r *http.Request) {
	sort := r.FormValue("sort")
	if sort != "relevance" {
		if sort != "id" && sort != "title" {
			return
		}
		pool.Exec(r.Context(), list+sort)
	}
}

func Reserved(r *http.Request) {
	name := r.FormValue("name")
	if slices.Contains(columns, name) || !identifier.MatchString(name) {
		return
	}
	pool.Exec(r.Context(), "SELECT id AS "+name+" FROM books")
}

func QuotedUnlessStar(r *http.Request) {
	field := r.FormValue("field")
	if field != "*" {
		field = quoted(field)
	}
	pool.Exec(r.Context(), "SELECT "+field+" FROM books")
}

func ByMapOfFuncs(r *http.Request, checks map[string]func(string) bool) {
	if sort := r.FormValue("sort"); checks["sort"](sort) {
		pool.Exec(r.Context(), list+sort)
	}
}

type allowList interface{ Allows(column string) bool }

func ByInterface(r *http.Request, allowed allowList) {
	if sort := r.FormValue("sort"); allowed.Allows(sort) {
		pool.Exec(r.Context(), list+sort)
	}
}

type checker interface {
	Check(ctx context.Context, column string) error
}

type columnChecker struct{}

func (columnChecker) Check(_ context.Context, column string) error { return check(column) }

func NewChecker() checker { return columnChecker{} }

func ByPortWithContext(r *http.Request, c checker) {
	if sort := r.FormValue("sort"); c.Check(r.Context(), sort) == nil {
		pool.Exec(r.Context(), list+sort)
	}
}

func oneOf(text string, allowed ...string) bool { return slices.Contains(allowed, text) }

type validation struct{ failed bool }

func (v *validation) require(ok bool) { v.failed = v.failed || !ok }

func Collected(r *http.Request) {
	sort, v := r.FormValue("sort"), new(validation)
	if v.require(oneOf(sort, "id", "title")); !v.failed {
		pool.Exec(r.Context(), list+sort)
	}
}

func clamp(sort *string) {
	if !isColumn[*sort] {
		*sort = "id"
	}
}

func ByPointer(r *http.Request) {
	sort := r.FormValue("sort")
	clamp(&sort)
	pool.Exec(r.Context(), list+sort)
}
