package conformance

import (
	"fmt"
	"testing"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// faults has, for each rule that follows paths, a body with one mistake. The crowd goes in place of %s.
var faults = map[string]string{
	"txleak": `tx, err := pool.Begin(ctx)` + checked + `
		%s
		if on(0) { return nil }
		return tx.Commit(ctx)`,
	"txcommit": `tx, err := pool.Begin(ctx)` + checked + `
		defer tx.Rollback(ctx)
		if _, err := tx.Exec(ctx, "DELETE FROM accounts"); err != nil { return err }
		%s
		if err := tx.Commit(ctx); err != nil { log.Print(err) }
		return nil`,
	"rowsclose": `%s
		last, err := pool.Query(ctx, "SELECT 1")` + checked + `
		if on(0) { return nil }
		last.Close()
		return nil`,
	"connshared": `conn, err := pool.Acquire(ctx)` + checked + `
		defer conn.Release()
		%s
		go conn.Exec(ctx, "SELECT 1")
		_, err = conn.Exec(ctx, "SELECT 2")
		return err`,
	"poolonce": `%s
		for on(0) {
			own, err := pgxpool.NewWithConfig(ctx, pool.Config())` + checked + `
			own.Close()
		}
		return nil`,
	"shutdownorder": `defer pool.Close()
		%s
		go func() { for { pool.Exec(ctx, "SELECT 1") } }()
		return nil`,
	"shutdownmigrate": `%s
		<-ctx.Done()
		return new(migrate.Migrate).Up()`,
}

// crowds are statements that each double the ways through a function.
var crowds = map[string]string{
	"rows":    `rows, err := other.Query(ctx, "SELECT %[1]d")` + checked + "\ndefer func() { rows.Close() }()",
	"errors":  `defer func() { if err != nil { err = fmt.Errorf("step %[1]d: %%w", err) } }()`,
	"batches": `batch := other.SendBatch(ctx, &pgx.Batch{}); defer func() { err = errors.Join(err, batch.Close()) }() // %[1]d`,
	"unlocks": `defer func() { locks[%[1]d].Unlock() }()`,
	"cancels": `_, cancel := context.WithTimeout(ctx, %[1]d); defer func() { cancel() }()`,
	"workers": `go func() { pool.Exec(ctx, "SELECT %[1]d") }()`,
}

func TestAFaultIsFoundInACrowd(t *testing.T) {
	const signature = "(ctx context.Context, pool, other *pgxpool.Pool, locks []sync.Mutex, on func(int) bool) (err error)"
	module := scratch.New(t)
	for rule, body := range faults {
		for name, stmt := range crowds {
			crowd := repeat(*times*15, "if on(%[1]d) {\n"+stmt+"\n}")
			module.Declare(rule+"/"+name+"/work.go", "func Work"+signature+" {\n"+fmt.Sprintf(body, crowd)+"}")
		}
	}
	findings := module.Lint(defaultRules)
	for rule := range faults {
		for name := range crowds {
			if n, _ := count(findings, rule+"/"+name+"/work.go", rule); n != 1 {
				t.Errorf("%s among %s: %d findings, want 1", rule, name, n)
			}
		}
	}
}
