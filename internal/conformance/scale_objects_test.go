package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// These shapes have many objects, where the others have many paths or calls.
func init() {
	shapes = append(shapes,
		shape{"repositoriesOnTx", 1330, repositoriesOnTx},
		shape{"repositoriesOnInterface", 1330, repositoriesOnInterface},
		shape{"repositoriesOnPool", 3000, repositoriesOnPool},
		shape{"decorators", 1000, decorators},
		shape{"subtests", 600, subtests},
	)
}

// repositories declares n types that each run a statement on a db of the given type, and a Store of them all.
func repositories(n int, db string) string {
	return repeat(n, `type Repo%[1]d struct{ db `+db+` }
		func NewRepo%[1]d(db `+db+`) *Repo%[1]d { return &Repo%[1]d{db: db} }
		func (r *Repo%[1]d) Save(ctx context.Context) error {
			_, err := r.db.Exec(ctx, "UPDATE accounts SET balance = %[2]d")
			return err
		}`) +
		"type Store struct {\n" + repeat(n, "Repo%[1]d *Repo%[1]d // after %[2]d") + "}\n" +
		"func NewStore(db " + db + ") *Store { return &Store{\n" + repeat(n, "Repo%[1]d: NewRepo%[1]d(db), // after %[2]d") + "} }\n" +
		"func (s *Store) SaveAll(ctx context.Context) error {\n" + repeat(n, "if err := s.Repo%[1]d.Save(ctx); err != nil { return err } // after %[2]d") + "return nil }\n"
}

const saveAll = "if err := store.NewStore(tx).SaveAll(ctx); err != nil { return err }"

// repositoriesOnTx is a unit of work.
func repositoriesOnTx(module scratch.Module, n int) {
	module.Declare("store/store.go", repositories(n, "pgx.Tx"))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", saveAll, "store")
}

// repositoriesOnInterface is a unit of work whose constructors never mention pgx.
func repositoriesOnInterface(module scratch.Module, n int) {
	module.Declare("store/store.go", "type DB interface{ Exec(context.Context, string, ...any) (pgconn.CommandTag, error) }\n"+repositories(n, "DB"))
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", saveAll, "store")
}

// repositoriesOnPool wires each repository into a service, and all of them into one struct.
func repositoriesOnPool(module scratch.Module, n int) {
	module.Declare("big/app.go", repositories(n, "*pgxpool.Pool")+
		repeat(n, "type Service%[1]d struct{ repo *Repo%[1]d } // after %[2]d")+
		"type App struct {\npool *pgxpool.Pool\n"+repeat(n, "service%[1]d *Service%[1]d // after %[2]d")+"}\n"+
		"func NewApp(pool *pgxpool.Pool) *App {\nstore, app := NewStore(pool), &App{pool: pool}\n"+
		repeat(n, "app.service%[1]d = &Service%[1]d{store.Repo%[1]d} // after %[2]d")+"return app }")
	pair(module, "NewApp(pool).pool.Begin(ctx)", "tx.Rollback(ctx)", "")
}

// decorators wraps an interface of n methods three times, and calls each method.
func decorators(module scratch.Module, n int) {
	const method = "Save%[1]d(ctx context.Context, tx pgx.Tx) error"
	source := "type Store interface {\n" + repeat(n, method+" // after %[2]d") + "}\ntype base struct{ pool *pgxpool.Pool }\n" +
		repeat(n, "func (b *base) "+method+` { _, err := tx.Exec(ctx, "UPDATE accounts SET balance = %[2]d"); return err }`)
	for _, name := range []string{"logged", "timed", "traced"} {
		source += fmt.Sprintf("type %s struct{ next Store }\n", name) +
			repeat(n, "func (d *"+name+") "+method+" { log.Print(%[2]d); return d.next.Save%[1]d(ctx, tx) }")
	}
	module.Declare("big/store.go", source+"func NewStore(pool *pgxpool.Pool) Store { return &logged{&timed{&traced{&base{pool}}}} }")
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "store := NewStore(pool)\n"+
		repeat(n, "if err := store.Save%[1]d(ctx, tx); err != nil { return err } // after %[2]d"))
}

// subtests call one scenario n times. It interns names in a global table, in which each may refer to any other.
func subtests(module scratch.Module, n int) {
	module.Declare("big/names.go", `type Name struct {
			Scope *Name
			Note  any
		}
		var names = map[string]*Name{}
		func intern(scope *Name, text string) *Name {
			if names[text] == nil { names[text] = &Name{Scope: scope} }
			return names[text]
		}`)
	module.Write("big/scenario_test.go", `package big
		import ("testing"; "github.com/jackc/pgx/v5/pgxpool")
		var testPool *pgxpool.Pool
		func scenario(t *testing.T, variant int) {
			name := names["public"]
			`+repeat(24, `name = intern(name, "table%[1]d") // after %[2]d`)+`
			if Right(t.Context(), testPool, variant) != nil { t.Error(name) }
		}
		func TestScenarios(t *testing.T) {
			`+repeat(n, `t.Run("case %[1]d", func(t *testing.T) { scenario(t, %[2]d) })`)+"}")
	pair(module, "pool.Begin(ctx)", "tx.Rollback(ctx)", "")
}

// The transaction is ended, or not, through more fields than are followed.
func TestResourceTooDeep(t *testing.T) {
	const depth = 12
	types := "type Level0 struct{ tx pgx.Tx }\n" + repeat(depth, "type Level%[1]d struct{ inner *Level%[2]d }") +
		fmt.Sprintf("func wrap(tx pgx.Tx) *Level%d {\nl0 := &Level0{tx: tx}\n", depth) + repeat(depth, "l%[1]d := &Level%[1]d{l%[2]d}") + fmt.Sprintf("return l%d }\n", depth) +
		fmt.Sprintf("func end(ctx context.Context, l *Level%d) { l%s.tx.Rollback(ctx) }\n", depth, strings.Repeat(".inner", depth)) +
		"func wrapAndEnd(ctx context.Context, tx pgx.Tx) { end(ctx, wrap(tx)) }"
	for _, end := range []string{"end(ctx, wrap(tx))", "wrapAndEnd(ctx, tx)"} {
		t.Run(end, func(t *testing.T) {
			module := scratch.New(t)
			module.Declare("big/deep.go", types)
			pair(module, "pool.Begin(ctx)", end, "end(ctx, wrap(nil))")
			wantOneUnjudged(t, module)
		})
	}
}

// A function whose graph fills up at every other depth is still judged for what is in no field.
func TestNoFieldFollowed(t *testing.T) {
	module := scratch.New(t)
	treeWalk(module, 200)
	lintShape(t, module)
}

// Each caller in the chain doubles the objects that hold the transaction.
func TestSummaryTooLarge(t *testing.T) {
	const callers = 14
	module := scratch.New(t)
	module.Declare("big/tree.go", "type Tree struct{ tx pgx.Tx; left, right *Tree }\nfunc grow0(tx pgx.Tx) *Tree { return &Tree{tx: tx} }\n"+
		repeat(callers, "func grow%[1]d(tx pgx.Tx) *Tree { return &Tree{left: grow%[2]d(tx), right: grow%[2]d(tx)} }"))
	pair(module, "pool.Begin(ctx)", fmt.Sprintf("grow%d(tx)", callers), "")
	wantOneUnjudged(t, module)
}

// wantOneUnjudged checks that the transaction in right.go is named, and that the one in wrong.go is still judged.
func wantOneUnjudged(t *testing.T, module scratch.Module) {
	t.Helper()
	result := module.Run(defaultRules)
	if problems := fmt.Sprint(result.Problems); len(result.Problems) != 1 || !strings.Contains(problems, "right.go") || !strings.Contains(problems, "the transaction is in a structure") {
		t.Errorf("want the transaction in right.go named as not judged, got %s", problems)
	}
	if len(result.Findings) != 1 || !strings.HasSuffix(result.Findings[0].Span.File, "wrong.go") {
		t.Errorf("want one finding, in wrong.go, got %v", result.Findings)
	}
}
