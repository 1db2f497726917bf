package driver_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
)

// The use case imports neither the implementation nor the wiring, so no fact of theirs is in its key.
const (
	useCase = `type Repo interface{ Save(context.Context, pgx.Tx) error }

func Run(ctx context.Context, pool *pgxpool.Pool, repo Repo) error {
	tx, err := pool.Begin(ctx)
	if err != nil { return err }
	return repo.Save(ctx, tx)
}

func Missing(ctx context.Context, tx pgx.Tx, repo Repo) bool { return repo.Save(ctx, tx) == pgx.ErrNoRows }`

	repository = `type Orders struct{}

func (Orders) Save(ctx context.Context, tx pgx.Tx) error {
	err := tx.QueryRow(ctx, "DELETE FROM carts RETURNING id").Scan(nil)
	return %s
}`
)

// farSteps returns each finding's rule, with the lines of its steps in the implementation.
func (p *project) farSteps() (found []string) {
	p.t.Helper()
	result := p.run()
	equal(p.t, "problems", result.Problems, nil)
	for _, f := range result.Findings {
		var lines []int
		for _, step := range f.Steps {
			if filepath.Base(step.Span.File) == "store.go" {
				lines = append(lines, step.Span.Start.Line)
			}
		}
		found = append(found, fmt.Sprint(f.Rule, lines))
	}
	slices.Sort(found)
	return found
}

func TestAUseCaseFollowsItsImplementationOnAWarmCache(t *testing.T) {
	p := newProject(t)
	var err error
	p.cfg.Analyzers, err = analyzers.New(analyzers.Settings{Selections: []analyzers.Selection{{Only: []string{"txleak", "errnorows"}}}}, analyzers.Host{})
	must(t, err)
	p.Declare("usecase/usecase.go", useCase)
	p.Declare("wiring/wiring.go", "func New() usecase.Repo { return store.Orders{} }", "usecase", "store")

	wraps := fmt.Sprintf(repository, `fmt.Errorf("saving: %w", err)`)
	for i, step := range []struct {
		name, store string
		want        []string
	}{
		{"at first", wraps, []string{"errnorows[12 13]", "txleak[12]"}},
		{"with no edit", wraps, []string{"errnorows[12 13]", "txleak[12]"}},
		{"with its lines moved", strings.Repeat("\n", 10) + wraps, []string{"errnorows[22 23]", "txleak[22]"}},
		{"with the error as it is", fmt.Sprintf(repository, "err"), []string{"txleak[11]"}},
		{"with a Rollback too", strings.Replace(fmt.Sprintf(repository, "err"), "err :=", "defer tx.Rollback(ctx); err :=", 1), nil},
		{"as it was", wraps, []string{"errnorows[12 13]", "txleak[12]"}},
	} {
		p.Declare("store/store.go", step.store)
		// Each kind of run is in turn the first to meet an edit.
		patterns := []string{"./usecase", "./..."}
		for _, pattern := range []string{patterns[i%2], patterns[1-i%2]} {
			p.cfg.Patterns = []string{pattern}
			equal(t, pattern+" "+step.name, p.farSteps(), step.want)
		}
	}
}
