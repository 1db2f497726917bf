package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
)

func describe(row resolve.Row) string {
	if row.Open {
		return "open"
	}
	var columns []string
	for _, c := range row.Columns {
		columns = append(columns, strings.TrimSpace(c.Name+" "+c.Type.String()))
	}
	return strings.Join(columns, ", ")
}

func TestRows(t *testing.T) {
	for format, want := range map[string]string{
		"SELECT * FROM orders":                                                           "id integer, user_id bigint, total bigint, day date",
		"SELECT n.*, o.day AS d FROM names n, orders o":                                  "id bigint, name text, d date",
		"SELECT * FROM names JOIN orders USING (id)":                                     "id, name text, user_id bigint, total bigint, day date",
		"SELECT * FROM names a NATURAL JOIN names b":                                     "id bigint, name text",
		"SELECT count(*), max(day), sum(total) FROM orders":                              "count bigint, max date, sum",
		"SELECT 1, 1::int, id::text, id > 1 FROM users":                                  "?column?, int4 integer, id text, ?column? boolean",
		"SELECT coalesce(id, 0), coalesce(id, 0.5) FROM users":                           "coalesce bigint, coalesce",
		"SELECT CASE WHEN true THEN 1 END, CASE WHEN true THEN 1 ELSE id END FROM users": "case, id",
		"SELECT tags[1], least(1), current_date, ARRAY['a'] FROM users":                  "tags, least, current_date, array text[]",
		"SELECT (SELECT name FROM users), EXISTS (SELECT)":                               "name text, exists boolean",
		"SELECT id, name FROM users UNION SELECT id, '' FROM users":                      "id bigint, name",
		"SELECT * FROM generate_series(1, 2) WITH ORDINALITY n":                          "n, ordinality bigint",
		"WITH RECURSIVE r (n) AS (SELECT id FROM users UNION SELECT n FROM r) TABLE r":   "n bigint",
		"DELETE FROM users RETURNING id":                                                 "id bigint",
		"DELETE FROM users":                                                              "",
		"SELECT id FROM users WHERE %s":                                                  "id bigint",
		"SELECT * FROM other":                                                            "open",
		"SELECT * FROM users %s":                                                         "open",
		"SELECT id, %s FROM users":                                                       "open",
		"SELECT id %s ANY ($1) FROM users":                                               "open",
		"%s VALUES (1)":                                                                  "open",
		"DELETE FROM users WHERE %s":                                                     "open",
	} {
		if _, result := resolved(t, format); describe(result.Row) != want {
			t.Errorf("%s\n got %s\nwant %s", format, describe(result.Row), want)
		}
	}
}

func TestOnlyAnArrayOfTheProjectsTypeIsItsOwn(t *testing.T) {
	_, result := resolved(t, "SELECT $1::amount[], $1::bigint[], $1::amount")
	for i, want := range []bool{true, false, false} {
		if got := result.Columns[i].Type; got.OfOwn != want {
			t.Errorf("column %d: got %#v", i+1, got)
		}
	}
}

func TestNulls(t *testing.T) {
	for format, want := range map[string]resolve.Reason{
		"SELECT name FROM users":                                                         0,
		"SELECT mail FROM users":                                                         resolve.Nullable,
		"SELECT mail FROM users WHERE mail > ''":                                         0,
		"SELECT mail FROM users WHERE %s":                                                0,
		"SELECT boss FROM users":                                                         resolve.KeyClears,
		"SELECT round(sum(total) / 2)::int FROM orders":                                  resolve.OfNoRows,
		"SELECT (SELECT max(day) FROM orders)":                                           resolve.OfNoRows,
		"SELECT coalesce(sum(total), 0) FROM orders":                                     0,
		"SELECT max(day) FROM orders GROUP BY user_id":                                   0,
		"SELECT max(day) OVER () FROM orders":                                            0,
		"SELECT day FROM users u LEFT JOIN orders o ON o.user_id = u.id":                 resolve.Unmatched,
		"SELECT day FROM orders o RIGHT JOIN users u ON o.user_id = u.id":                resolve.Unmatched,
		"SELECT day FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE total > 0": 0,
		"SELECT name FROM orders o LEFT JOIN users u ON o.user_id = u.id":                0,
		"INSERT INTO users (id, name) VALUES (1, '') RETURNING mail":                     resolve.Omitted,
	} {
		if _, result := resolved(t, format); result.Columns[0].Null.Reason != want {
			t.Errorf("%s: got %+v, want reason %d", format, result.Columns[0].Null, want)
		}
	}
}

func TestWritesAndBindings(t *testing.T) {
	for format, want := range map[string]string{
		"INSERT INTO users (id, name, mail) VALUES ($1, 'a', NULL)": "[{users true [id name] [name] [mail tags boss]}] [$1 id true]",
		"INSERT INTO users VALUES ($2::int, $1)":                    "[{users true [id name] [] [mail tags boss]}] [$1 name true $2 id true]",
		"UPDATE users SET name = $1, mail = NULL WHERE $2 = id":     "[{users false [name] [] [mail]}] [$1 name true $2 id false]",
		"COPY orders (user_id) FROM STDIN":                          "[{orders true [user_id] [] [total]}] []",
		"UPDATE other SET a = $1":                                   "[] [$1 a true]",
	} {
		statement, result := resolved(t, format)
		var bindings []string
		for _, b := range result.Bindings {
			bindings = append(bindings, fmt.Sprintf("%s %s %t", statement.Text[b.At:b.At+2], b.Column, b.Written))
		}
		slices.Sort(bindings)
		if got := fmt.Sprint(result.Writes, bindings); got != want {
			t.Errorf("%s\n got %s\nwant %s", format, got, want)
		}
	}
}
