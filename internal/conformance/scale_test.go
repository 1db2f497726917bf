package conformance

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// A shape is a kind of very large input. Each provides two functions in the
// package big: one that ends its transaction, in right.go, and one that does not, in wrong.go.
type shape struct {
	name  string
	size  int
	write func(module scratch.Module, n int)
}

var times = flag.Int("times", 1, "multiply the sizes of the benchmarks")

// shapes is extended by the init functions of other files.
var shapes = []shape{
	{"branches", 2000, branches},
	{"wrappers", 500, wrappers},
	{"recursion", 500, recursion},
	{"treeWalk", 200, treeWalk},
	{"callbackTable", 2000, callbackTable},
	{"generatedLines", 50_000, generatedLines},
	{"packages", 2000, packageChain},
	{"switchOfRows", 90, switchOfRows},
	{"faultyFunctions", 500, faultyFunctions},
	{"deferredCloses", 90, conditional(`rows, err := tx.Query(ctx, "SELECT %[1]d"); if err != nil { return err }
		defer func() { rows.Close() }()
		for rows.Next() { if err := rows.Scan(&n); err != nil { return err } }
		if err := rows.Err(); err != nil { return err }`)},
	{"deferredErrors", 90, conditional(`defer func() { if err != nil { err = fmt.Errorf("step %[1]d: %%w", err) } }()`)},
	{"deferredUnlocks", 90, conditional(`var mu sync.Mutex; mu.Lock(); defer func() { mu.Unlock() }()`)},
	{"deferredCancels", 90, conditional(`_, cancel := context.WithCancel(ctx); defer func() { cancel() }()`)},
}

func TestLargeInputs(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			module := scratch.New(t)
			s.write(module, s.size/10)
			lintShape(t, module)
		})
	}
}

func TestInputPastALimit(t *testing.T) {
	for cause, body := range map[string]string{
		"branches":  repeat(10_001, "if n == %[1]d { n = %[2]d }"),
		"resources": repeat(1001, "rows%[1]d, _ := tx.Query(ctx, `SELECT %[2]d`); rows%[1]d.Next()"),
	} {
		t.Run(cause, func(t *testing.T) {
			module := scratch.New(t)
			pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", body)
			if problems := fmt.Sprint(module.Run(defaultRules).Problems); !strings.Contains(problems, cause+", and pgxlint follows at most") {
				t.Errorf("want a refusal for too many %s, got %s", cause, problems)
			}
		})
	}
}

// Each run also loads pgx from source; the size "1" shows what that costs.
func BenchmarkLargeInputs(b *testing.B) {
	for _, s := range shapes {
		for _, size := range []int{1, *times * s.size / 10, *times * s.size} {
			b.Run(fmt.Sprintf("%s/%d", s.name, size), func(b *testing.B) {
				module := scratch.New(b)
				s.write(module, size)
				b.ReportAllocs()
				for b.Loop() {
					lintShape(b, module)
				}
			})
		}
	}
}

func lintShape(tb testing.TB, module scratch.Module) {
	tb.Helper()
	findings := module.Lint(defaultRules)
	if leaks, _ := count(findings, "big/wrong.go", "txleak"); leaks != 1 || len(findings["big"]) != 1 {
		tb.Errorf("want one txleak in big/wrong.go and nothing else, got %v", findings["big"])
	}
	delete(findings, "big")
	for dir, found := range findings {
		if dir != "faulty" || len(found) != strings.Count(module.Read("faulty/faulty.go"), "// wrong") {
			tb.Errorf("%s: want a finding for each line that says wrong, got %v", dir, found)
		}
	}
}

// pair writes the two functions. They differ in that the right one defers end.
func pair(module scratch.Module, begin, end, body string, imports ...string) {
	const function = `func %s(ctx context.Context, pool *pgxpool.Pool, n int) (err error) {
		tx, err := %s
		if err != nil { return err }
		%s
		%s
		if n < 0 { return errors.New("negative") }
		return tx.Commit(ctx)
	}`
	module.Declare("big/right.go", fmt.Sprintf(function, "Right", begin, "defer "+end, body), imports...)
	module.Declare("big/wrong.go", fmt.Sprintf(function, "Wrong", begin, "", body), imports...)
}

// repeat fills in the format for 1 to n: %[1]d is the number, and %[2]d the one before.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i+1, i)
	}
	return text.String()
}

// conditional runs each of n statements, which defer something, under a condition of its own.
func conditional(stmt string) func(scratch.Module, int) {
	return func(module scratch.Module, n int) {
		pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", repeat(n, "if n%%%[1]d == 0 {\n"+stmt+"\n}"))
	}
}

func switchOfRows(module scratch.Module, n int) {
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "switch n {\n"+repeat(n, `case %[1]d:
		rows, err := tx.Query(ctx, "SELECT %[2]d")
		if err != nil { return err }
		defer rows.Close()
		for rows.Next() {
			if err := rows.Scan(&n); err != nil { return err }
		}
		if err := rows.Err(); err != nil { return err }`)+"}")
}

// faultyFunctions is a file in which each function has findings with fixes.
func faultyFunctions(module scratch.Module, n int) {
	module.Declare("faulty/faulty.go", repeat(n, `func List%[1]d(ctx context.Context, pool *pgxpool.Pool) (id int, err error) {
		ctx, _ = context.WithTimeout(ctx, time.Second) // wrong
		if err := pool.QueryRow(ctx, "SELECT 1").Scan(&id); err == sql.ErrNoRows { return 0, nil } // wrong
		rows, err := pool.Query(ctx, "SELECT %[2]d") // wrong // wrong
		if err != nil { return 0, err }
		for rows.Next() {
			if err := rows.Scan(&id); err != nil || id > 0 { return id, err }
		}
		return id, nil
	}`))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "")
}

// branches has 2^n paths.
func branches(module scratch.Module, n int) {
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", repeat(n, `if n%%%[1]d == 0 {
		if _, err := tx.Exec(ctx, "UPDATE accounts SET balance = %[1]d"); err != nil { return err }
	}`))
}

const (
	beginSignature = "(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error)"
	endSignature   = "(ctx context.Context, tx pgx.Tx)"
	innermost      = "func Begin0" + beginSignature + " { return pool.Begin(ctx) }\n" +
		"func End0" + endSignature + " { tx.Rollback(ctx) }\n"
)

func wrappers(module scratch.Module, n int) {
	module.Declare("big/chain.go", innermost+repeat(n,
		"func Begin%[1]d"+beginSignature+" { return Begin%[2]d(ctx, pool) }\n"+
			"func End%[1]d"+endSignature+" { End%[2]d(ctx, tx) }"))
	pair(module, fmt.Sprintf("Begin%d(ctx, pool)", n), fmt.Sprintf("End%d(ctx, tx)", n), "")
}

// recursion passes the transaction round a ring of functions, none of which ends it.
func recursion(module scratch.Module, n int) {
	const step = `(ctx context.Context, tx pgx.Tx, n int) error {
		if _, err := tx.Exec(ctx, "SELECT 1"); err != nil || n == 0 { return err }
		return `
	module.Declare("big/ring.go", fmt.Sprintf("func step0"+step+"step%d(ctx, tx, n-1) }\n", n)+
		repeat(n, "func step%[1]d"+step+"step%[2]d(ctx, tx, n-1) }"))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "if err := step0(ctx, tx, n); err != nil { return err }")
}

// treeWalk stirs a structure that has n ways down at every level.
func treeWalk(module scratch.Module, n int) {
	module.Declare("big/tree.go", "type Node struct {\nValue any\n"+repeat(n, "Child%[1]d *Node // after %[2]d")+"}")
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "for node := new(Node); node != nil; {\n"+
		repeat(n, "if n > %[2]d { node.Value, node = node, node.Child%[1]d }")+"}")
}

// callbackTable hands unknown code n functions that each add to a global and read all that it holds.
func callbackTable(module scratch.Module, n int) {
	module.Declare("big/table.go", "type Fixture struct{ Previous any }\nvar last any\nvar run func(...func())\n"+
		repeat(n, "func case%[1]d() { last = &Fixture{Previous: last} } // after %[2]d"))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "run(\n"+repeat(n, "case%[1]d, // after %[2]d")+")")
}

// generatedLines is a file in the manner of sqlc's.
func generatedLines(module scratch.Module, n int) {
	const query = `func (q *Queries) List%[1]d(ctx context.Context) (ids []int64, err error) {
		rows, err := q.db.Query(ctx, "SELECT id FROM accounts WHERE balance > $1", %[2]d)
		if err != nil { return nil, err }
		defer rows.Close()
		for rows.Next() {
			var id int64
			if err := rows.Scan(&id); err != nil { return nil, err }
			ids = append(ids, id)
		}
		return ids, rows.Err() }`
	module.Declare("big/queries.go", `type Queries struct {
		db interface{ Query(context.Context, string, ...any) (pgx.Rows, error) }
	}`+"\n"+repeat(1+n/(1+strings.Count(query, "\n")), query))
	module.Write("big/queries.go", "// Code generated by a test. DO NOT EDIT.\n\n"+module.Read("big/queries.go"))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "if _, err := (&Queries{tx}).List1(ctx); err != nil { return err }")
}

// packageChain puts each pair of wrappers in a package that imports the one before.
func packageChain(module scratch.Module, n int) {
	module.Declare("p0/p.go", innermost)
	for i := range n {
		module.Declare(fmt.Sprintf("p%d/p.go", i+1), fmt.Sprintf(
			"func Begin%[1]d"+beginSignature+" { return p%[2]d.Begin%[2]d(ctx, pool) }\n"+
				"func End%[1]d"+endSignature+" { p%[2]d.End%[2]d(ctx, tx) }\n", i+1, i), fmt.Sprint("p", i))
	}
	pair(module, fmt.Sprintf("p%d.Begin%[1]d(ctx, pool)", n), fmt.Sprintf("p%d.End%[1]d(ctx, tx)", n), "", fmt.Sprint("p", n))
}
