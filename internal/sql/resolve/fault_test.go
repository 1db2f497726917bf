package resolve_test

import (
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
)

// faulty has one fault in each statement, at the ^.
var faulty = map[resolve.Kind]map[string]string{
	resolve.Malformed: {
		"SELECT ^x.id FROM users u":                  `no table here is called "x"`,
		"SELECT (^x.home).* FROM users":              `no table here is called "x"`,
		"SELECT 1 FROM users u FOR UPDATE OF ^users": `no table here is called "users"`,
		"SELECT 1 FROM users u, (SELECT ^u.id) s":    `no table here is called "u"`,
		"SELECT 1 FROM users, ^users":                `two tables here are called "users"`,
		"SELECT 1 FROM f() a, ^g() a":                `two tables here are called "a"`,
		"WITH a AS (SELECT), ^a AS (SELECT) SELECT":  "two queries of this WITH",
		"SELECT ^*":                                                                      "* needs a FROM",
		"INSERT INTO ^other (a, b) VALUES (1)":                                           "names 2 columns but gives 1 value",
		"INSERT INTO other VALUES (1), (^2, 3)":                                          "has 2 values, and the first has 1",
		"UPDATE other SET a = 1, ^a[1] = 2":                                              "assigned twice",
		"UPDATE other SET (^a, b) = (1, 2, 3)":                                           "names 2 columns but gives 3 values",
		"UPDATE other SET (a, b) = (SELECT ^1)":                                          "returns 1 column, and must return 2",
		"SELECT 1 FROM other WHERE a IN (SELECT ^1, 2)":                                  "returns 2 columns, and must return 1",
		"SELECT 1 FROM other WHERE (a, b) ^< (1, 2, 3)":                                  "a row of 2 values",
		"INSERT INTO other VALUES (1) ^ON CONFLICT DO UPDATE SET a = 1":                  "needs the columns",
		"MERGE INTO other o USING u ON true WHEN NOT MATCHED THEN INSERT VALUES (^o.id)": `no table here is called "o"`,
	},
	resolve.NotPrepared: {
		"SET search_path = ^$1":          "takes no parameters",
		"SELECT $1;^SELECT 2":            "a second statement",
		"SELECT now() - INTERVAL ^$1":    "followed only by a constant",
		"SELECT extract(^$1 FROM now())": "use date_part",
	},
	resolve.Mismatched: {
		"SELECT ^id FROM users, orders":                                         "both users and orders have it",
		"SELECT ^s.id FROM (SELECT * FROM users, orders) s":                     "s has it twice",
		"SELECT users.id FROM users, orders GROUP BY ^id":                       "both users and orders have it",
		"SELECT ^fax FROM users":                                                "was dropped by a migration",
		"SELECT ^u.home.city FROM users u":                                      "(table.column).field",
		"SELECT id FROM users ORDER BY ^2":                                      "none is number 2",
		"^SELECT id FROM users UNION SELECT * FROM names":                       "has 1 columns and the other 2",
		"SELECT 1 FROM ^names n (a, b, c)":                                      "is given 3 names",
		"SELECT ^e.val FROM jsonb_each($1) e":                                   `e has no column "val"; did you mean "value"?`,
		"SELECT ^r.b FROM jsonb_to_record($1) r (a int)":                        `r has no column "b"`,
		"SELECT ^column2 FROM (VALUES (1)) v":                                   `v has no column "column2"`,
		"INSERT INTO ^users (id) VALUES (1)":                                    "no value is given for name",
		"INSERT INTO ^users (id, name) SELECT * FROM unnest($1::int[])":         "names 2 columns but gives 1 value",
		"UPDATE users SET ^users.name = ''":                                     "cannot be qualified",
		"INSERT INTO users VALUES (1, '') ON CONFLICT ^(mail) DO NOTHING":       "no unique index of users",
		"WITH RECURSIVE r AS (SELECT 1 AS n UNION SELECT ^r.m FROM r) SELECT 1": `r has no column "m"`,
	},
	resolve.Lacking: {
		"SELECT ^namex FROM users":                                                   `users has no column "namex"; did you mean "name"?`,
		"SELECT ^public.users.total FROM users":                                      `users has no column "total"`,
		"SELECT ^mail FROM names":                                                    `names has no column "mail"`,
		"SELECT 1 FROM users JOIN orders USING (id, ^name)":                          `orders has no column "name"`,
		"SELECT 1 FROM users LEFT JOIN orders o ON ^o.uid = boss":                    `orders has no column "uid"`,
		"SELECT ^age FROM users, unnest(tags) tag":                                   `none of users, tag has a column "age"`,
		"COPY users (id, name, ^na) FROM STDIN":                                      `users has no column "na"`,
		"SELECT ^age, id FROM users WHERE %s":                                        `users has no column "age"`,
		"SELECT ^u.age FROM users u %s":                                              `users has no column "age"`,
		"MERGE INTO users USING other ON true WHEN MATCHED THEN UPDATE SET ^age = 1": `users has no column "age"`,
	},
	resolve.UnknownTable: {
		"SELECT 1 FROM ^usres": `did you mean "users"?`,
		"TRUNCATE ^carts":      "was dropped by a migration",
	},
}

func TestFaults(t *testing.T) {
	for kind, statements := range faulty {
		for marked, message := range statements {
			_, result := resolved(t, strings.Replace(marked, "^", "", 1))
			if f := result.Faults; len(f) != 1 || f[0].Kind != kind || f[0].At != strings.Index(marked, "^") || !strings.Contains(f[0].Message, message) {
				t.Errorf("%s\n got %+v\nwant kind %d with %q", marked, f, kind, message)
			}
		}
	}
}

// sound are valid, or may be with some schema or some filling.
var sound = []string{
	"SELECT anything FROM other JOIN users ON whatever",
	"SELECT anything FROM t_users, users_v, _users",
	"SELECT anything FROM users, f()",
	"SELECT anything FROM unnest($1) t",
	"SELECT ctid, u, u.to_jsonb, u.label FROM users u",
	"SELECT t.name, t FROM users, unnest(tags) t",
	"SELECT app.users.id FROM users",
	"SELECT d.doc.field FROM other d",
	"SELECT name AS n FROM users GROUP BY n ORDER BY n, 1",
	"SELECT id FROM users JOIN orders USING (id)",
	"SELECT 1 FROM users WHERE (id, name) = (SELECT * FROM names)",
	"UPDATE users SET tags[1] = '', tags[2] = '' RETURNING old.tags",
	"INSERT INTO users VALUES (1, '') ON CONFLICT (mail) WHERE boss IS NULL DO UPDATE SET name = excluded.name",
	"WITH users AS (SELECT 1 AS age) SELECT age FROM users",
	"ALTER TABLE users ADD age int; SELECT age FROM users",
	"SELECT CAST($1 AS interval), interval '1 day'",

	"SELECT total FROM users %s",
	"SELECT total FROM users u JOIN names n ON %s",
	"SELECT id FROM users JOIN orders USING (%s)",
	"SELECT age FROM %s",
	"%s SELECT age FROM users",
	"SELECT 1 FROM users WHERE id %s $1",
	"SELECT 1 FROM users WHERE now %s > interval %s",
	"SELECT 1 FROM users WHERE id IN (%s AND total > 0)",
	"SELECT 1 FROM users JOIN %s (SELECT name) s ON true",
	"SELECT 1 FROM users, users %s",
	"DELETE FROM users u %s WHERE total > 0",
	"DELETE FROM users u %s RETURNING total",
	"INSERT INTO users %s VALUES (1)",
	"INSERT INTO users (%s name) VALUES (1, '', '')",
	"UPDATE users SET tags %s = '', tags[2] = ''",
}

func TestNoFaults(t *testing.T) {
	for _, format := range sound {
		if _, result := resolved(t, format); len(result.Faults) > 0 {
			t.Errorf("%s: %s", format, result.Faults[0].Message)
		}
	}
}
