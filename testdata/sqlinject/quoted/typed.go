package quoted

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"
)

type State string

const (
	Lent State = "lent"
	Lost State = "lost"
)

func (s State) String() string { return string(s) }

type Loan struct {
	State State `json:"state"`
	Due   time.Time
}

func (s *Shelf) Enum(ctx context.Context, state State, loan Loan, states []State) {
	s.pool.Exec(ctx, "DELETE FROM books WHERE state = '"+string(state)+"'")
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE state = '%s'", loan.State))
	for _, state := range states {
		s.pool.Exec(ctx, "DELETE FROM books WHERE state = '"+state.String()+"'")
	}
}

type (
	BookID  [16]byte
	Weekday int
)

func (id BookID) String() string   { return hex.EncodeToString(id[:]) }
func (day Weekday) String() string { return [...]string{"mon", "tue"}[day] }

func (s *Shelf) Printed(ctx context.Context, id BookID, day Weekday, loan Loan, key []byte) {
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE id = '%s' AND day = '%v' AND due < '%v'", id, day, loan.Due))
	s.pool.Exec(ctx, "DELETE FROM books WHERE id = '"+id.String()+"'")
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE digest = '\\x%x'", sha256.Sum256(key)))
}

func vector(values []float32) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(float64(value), 'f', -1, 32)
	}
	return "[" + strings.Join(texts, ",") + "]"
}

func (s *Shelf) Numbers(ctx context.Context, values []float32, ids []int) {
	s.pool.Exec(ctx, "SELECT id FROM books ORDER BY embedding <-> '"+vector(values)+"'")
	s.pool.Exec(ctx, "DELETE FROM books WHERE id = ANY('{"+strings.Trim(strings.Join(strings.Fields(fmt.Sprint(ids)), ","), "[]")+"}')")
}

var units = []struct{ name, span string }{{"day", "1 day"}, {"week", "7 days"}}

var spans = map[string]string{"day": "1 day"}

var languages = []string{"english", "german"}

func unitOf(days int) (unit, span string) {
	if days > 7 {
		return "week", "7 days"
	}
	return "day", "1 day"
}

func (s *Shelf) Tables(ctx context.Context, key string, days int) {
	for _, unit := range units {
		s.pool.Exec(ctx, "SELECT date_trunc('"+unit.name+"', lent) FROM books WHERE lent > now() - interval '"+unit.span+"'")
	}
	for _, language := range languages {
		s.pool.Exec(ctx, "SELECT to_tsvector('"+language+"', title) FROM books")
	}
	for unit := range spans {
		s.pool.Exec(ctx, "SELECT date_trunc('"+unit+"', lent) FROM books")
	}
	s.pool.Exec(ctx, "DELETE FROM books WHERE lent > now() - interval '"+spans[key]+"'")
	_, span := unitOf(days)
	s.pool.Exec(ctx, "DELETE FROM books WHERE lent > now() - interval '"+span+"'")
}

func (s *Shelf) each(visit func(state string)) { visit("lent") }

func (s *Shelf) Callback(ctx context.Context) {
	s.each(func(state string) { s.pool.Exec(ctx, "DELETE FROM books WHERE state = '"+state+"'") })
}

func (s *Shelf) Apostrophe(ctx context.Context, table string) {
	s.pool.Exec(ctx, "-- the shelf's own\nDELETE FROM "+table+" WHERE title = 'it''s'")
}

func (s *Shelf) QuotedIfText(ctx context.Context, column string, isText bool) {
	sql := "SELECT id FROM books WHERE title = "
	if isText {
		sql += "'"
	}
	sql += "0"
	if isText {
		sql += "'"
	}
	s.pool.Exec(ctx, sql+" ORDER BY "+column)
}

func (s *Shelf) olderThan(ctx context.Context, days any) {
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE lent < now() - interval '%v days'", days))
}

func joined[T any](values []T) string {
	var texts []string
	for _, value := range values {
		texts = append(texts, fmt.Sprint(value))
	}
	return strings.Join(texts, ",")
}

func (s *Shelf) Boxed(ctx context.Context, days int, ids []int64, id fmt.Stringer, titles []string) {
	s.olderThan(ctx, days)
	s.pool.Exec(ctx, "DELETE FROM books WHERE id = ANY('{"+joined(ids)+"}')")
	s.pool.Exec(ctx, fmt.Sprintf("DELETE FROM books WHERE id = '%s'", id))
	s.pool.Exec(ctx, "DELETE FROM books WHERE title = ANY('{"+joined(titles)+"}')") // want `between SQL quotes`
}
