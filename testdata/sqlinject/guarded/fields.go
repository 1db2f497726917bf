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
