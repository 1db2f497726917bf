package dsn_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/dsn"
)

var verdicts = map[dsn.Verdict][]string{
	dsn.Password: {
		"postgres://app:s3cret@db/shop", "pgx5://app:p%40ss@a:1,b:2/shop", "postgresql://app@srv:p@ss/1@db",
		"postgres://%s:pa$word@%s:%d/shop", "postgres://db/shop?password=s3cret", "postgres://app:s3cret@" + dsn.Hole,
		"host=%s password='top secret'", " host = db\n\tpassword = s3cret TimeZone=UTC\n", dsn.Hole + " user=app password=s3cret",
		`host=db password=open\ sesame`, "postgres://app:pa$$w0rd@db", "host=db password=Xy7#$kq2", "host=db password=a<b>{c}[d]",
		"host=/run sslpassword=s3cret", "postgres:///shop?sslpassword=s3cret", "host=a,b port=5432, password=s3cret",
		`host=db password="s3cret"`, "host='db'user='app'password='s3cret'",
	},
	dsn.Address: {
		"postgres://db", "postgres:///shop", "postgres://app@[::1]:5432", "postgres://app@/shop?host=/tmp",
		"user=app dbname=shop", "host=/tmp user=app", "host=db port=5432 password= dbname=shop",
	},
	dsn.Harmless: {
		"", "postgres://", "postgres://?sslmode=disable", "mysql://app:s3cret@db/shop", "see postgres://app:s3cret@db/shop",
		"postgres://app:s3cret@db/shop is a sample", "postgres://app:%s@db/shop", "postgres://%[1]s:%[2]s@db", "postgres://db/%s",
		"postgres://app:${PASS}@db", "postgres://app:$PASS@db", "postgres://app:{{ .Pass }}@db", "postgres://app:<your password>@db",
		"postgres://app:***@db", "postgres://app:xxxxx@db", "postgres://...", "postgres://[user[:password]@][host][/db]",
		"postgres://([^:]+):(.*)", "postgres:///shop?host=/var/run/postgresql", "postgres://%2Ftmp/shop", "host=/tmp dbname=shop",
		"host=db", "host=db retries=3", "sslmode=disable port=5432", "user=%s host=%s", "host=%s password= sslmode=disable",
		"host = $1 AND password = $2", "host=excluded.host, port=excluded.port", "host = \"db\"\nport = 5432",
		`host="db" password="s3cret"`, `host=db password=""`, `host=db password="$PASS"`, "port=5432, password=s3cret",
		"postgres://app:pre${PASS}@db", "postgres://app:{password}@db", "postgres://app@db-$STAGE/shop", "host=$HOST port=$PORT",
	},
}

func TestJudge(t *testing.T) {
	for want, texts := range verdicts {
		for _, text := range texts {
			if got := dsn.Judge(text); got != want {
				t.Errorf("Judge(%q) = %d, want %d", text, got, want)
			}
		}
	}
}

func TestRedact(t *testing.T) {
	// Each line is given with ‹› around what must be hidden.
	for _, line := range []string{
		`open("postgres://app:‹p@ss:/x@db:5432/shop", "postgres://app:s3cret›@%s")`,
		`"postgres://" + "app:‹s3cret" + "›@db/shop"`,
		`stat /src/postgres:/app:‹s3cret›@db: no such file`,
		`malformed import path "app:‹s3cret›@db"`,
		`unknown flag -password=‹=s3cret›`,
		`"redis://:‹s3cret›@cache"`,
		`"host=db password=‹s3cret› dbname=shop"`,
		`host=db PASSWORD = ‹s3\"cret›`,
		`"password='‹it\\'s secret›' host=db"`,
		`postgres://db/shop?password=‹пароль›`,
		`malformed module path "postgres://app:‹s3cret": invalid char›`,
		`if password == "" { // main.go:12:3`,
		`db.go:3:8: example.com/lib@v1.2.0: Get "http://127.0.0.1:3000/example.com/lib/@v/v1.2.0.zip"`,
		`C:\src\db.go:3:8: run go install example.com/lib@latest`,
		`db.go:7:2: cannot use u.Password = hash`,
	} {
		if text, want := unmark(line); dsn.Redact(text) != want {
			t.Errorf("got  %s\nwant %s", dsn.Redact(text), want)
		}
	}
}

// unmark returns a text without its ‹›, and with asterisks for what they enclose.
func unmark(marked string) (text, masked string) {
	for i, part := range strings.Split(strings.ReplaceAll(marked, "›", "‹"), "‹") {
		text += part
		if i%2 == 1 {
			part = strings.Repeat("*", len(part))
		}
		masked += part
	}
	return text, masked
}

func TestPasswords(t *testing.T) {
	for certain, lines := range map[bool][]string{
		false: {
			"postgres://app:‹a:b@c@db:5432/shop?application_name=a›@b", "postgres://app@srv:‹p@ss/1›@db", "postgres://app:‹5432›@db",
			"postgres://db/shop?password=‹a=b›&sslmode=disable", "host=db password=‹=s3cret› user=app", "password = ‹s3cret› host=db",
			"host=db\n\tpassword='‹top \\' secret›'", `user=app password=‹a\ b› port=1`, "host=db password= ‹dbname=shop›",
			"postgres://app:‹Sek@ret/#?›@db/x", " password=‹s3cret›", "sslpassword=‹s3cret›", "run PGPASSWORD=‹s3cret psql›", "ALTER ROLE app WITH PASSWORD '‹it''s›'",

			"postgres://db:‹5432/shop?user=a›@b", "postgres://a:1,b:2/shop", "postgres://%s:%d/shop", "postgres://app@[::1]:5432/a@b", "postgres://app:%s@db", "postgres://app:${PW}@db",
			"UPDATE users SET password = crypt($1, gen_salt('bf'))", "SET user=$1, password=$2, host=$3", "password=$1",
			"WHERE user = $1 AND password = $2", "password = 'x'", "password=excluded.password", "u.Password = hash", "old_password=x",
		},
		true: {"password = '‹x›'", "password=‹$1›"},
	} {
		for _, line := range lines {
			text, want := unmark(line)
			if got := string(dsn.Mask([]byte(text), dsn.Passwords(text, certain))); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

// Each password is written without the escapes that it needs, with Zq9 between any two of its signs.
func TestNoPartOfAnOddPasswordShows(t *testing.T) {
	const signs = "@/?#:% '\"[]\\&=,;"
	forms := []string{
		"postgres://app:PW@db/shop", "postgres://:PW@db", "POSTGRESQL+x://my app:PW@a:1,b:2/shop?user=a@b", "postgres://app@srv:PW@[::1]:5432",
		"postgres://db/shop?password=PW&sslmode=disable", "host=db password=PW user=app", "host=db password='PW'", `host=db password="PW" port=1`,
	}
	for _, first := range signs {
		for _, second := range signs {
			for _, start := range []string{"Zq9", "42"} {
				password := start + string(first) + "Zq9" + string(second) + "Zq9"
				check := func(form string, mask func(string) string) {
					startsPair := second == '=' && (first == ' ' || first == '&') && strings.Contains(form, "=PW") // as the driver reads it
					if got := mask(strings.Replace(form, "PW", password, 1)); strings.Contains(got, "Zq9") && !startsPair {
						t.Errorf("%s shows in %s", password, got)
					}
				}
				for _, form := range forms {
					check(form, func(text string) string { return string(dsn.Mask([]byte(text), dsn.Passwords(text, false))) })
				}
				for _, form := range append(forms, "app:PW@db/shop", ":PW@db", "stat /src/my-app:PW@db: no such file") {
					check(form, dsn.Redact)
					check(form, func(text string) string { return dsn.Redact("cannot open " + strconv.Quote(text)) })
				}
			}
		}
	}
}

func FuzzDSN(f *testing.F) {
	for _, texts := range verdicts {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if dsn.Judge("see also "+text) != dsn.Harmless {
			t.Error("prose is taken for a connection string")
		}
		if got := dsn.Redact(text); len(got) != len(text) {
			t.Errorf("Redact changes the length: %q", got)
		}
		// Whatever else a password holds, its end is hidden in the Go literal.
		const end = "Zq9"
		quoted := strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text)
		for _, whole := range []string{"postgres://app:" + strings.Join(strings.Fields(text), "") + end + "@db", "host=db password='" + quoted + end + "'"} {
			if got := dsn.Redact(strconv.Quote(whole)); strings.Contains(got, end) {
				t.Errorf("the password shows in %s", got)
			}
		}
	})
}
