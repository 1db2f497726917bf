package conformance

import (
	"fmt"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

func init() {
	shapes = append(shapes, shape{"requestChain", 4000, requestChain}, shape{"requestFanIn", 4000, requestFanIn})
}

const sortsBy = `pool.Exec(ctx, "SELECT 1 ORDER BY "+order)`

// requestChain hands a request's text down n calls, each of which puts it into a statement.
func requestChain(module scratch.Module, n int) {
	module.Declare("faulty/faulty.go", `func sort0(context.Context, *pgxpool.Pool, string) {}
		`+fmt.Sprintf("func Serve(r *http.Request, pool *pgxpool.Pool) { sort%d(r.Context(), pool, r.FormValue(`by`)) }\n", n)+
		repeat(n, `type page%[1]d struct{ by string }
		func sort%[1]d(ctx context.Context, pool *pgxpool.Pool, by string) {
			page := page%[1]d{by}
			order := page.by
			`+sortsBy+` // wrong
			sort%[2]d(ctx, pool, order)
		}`))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "")
}

// requestFanIn has n handlers write one variable, and read it.
func requestFanIn(module scratch.Module, n int) {
	module.Declare("faulty/faulty.go", "var order string\n"+repeat(n, `func Serve%[1]d(ctx context.Context, r *http.Request, pool *pgxpool.Pool) {
		order = r.FormValue("by%[2]d")
		`+sortsBy+` // wrong
	}`))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "")
}
