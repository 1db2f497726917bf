package conformance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// A resource is the text that obtains and ends a value named v.
type resource struct {
	rule, goType, obtain, end string
}

const checked = "\nif err != nil { return err }"

var resources = []resource{
	{"txleak", "pgx.Tx", "v, err := pool.Begin(ctx)" + checked, "v.Rollback(ctx)"},
	{"rowsclose", "pgx.Rows", `v, err := pool.Query(ctx, "SELECT 1")` + checked, "v.Close()"},
	{"batchclose", "pgx.BatchResults", "v := pool.SendBatch(ctx, &pgx.Batch{})\nv.Exec()", "v.Close()"},
	{"connrelease", "*pgxpool.Conn", "v, err := pool.Acquire(ctx)" + checked, "v.Release()"},
	{"ctxcancel", "context.CancelFunc", "ctx, v := context.WithCancel(ctx)", "v()"},
	{"poolclose", "*pgxpool.Pool", "v, err := pgxpool.NewWithConfig(ctx, pool.Config())" + checked, "v.Close()"},
}

// A plan is a function that obtains a resource and has several exits.
type plan struct {
	resource
	deferred bool
	ended    []bool // at each exit
}

func randomPlan(r resource, random *rand.Rand) plan {
	p := plan{resource: r, deferred: random.IntN(4) == 0}
	exits := 1 + random.IntN(4)
	if r.rule == "poolclose" { // it asks whether a pool is closed at all, not on every path
		exits = 1
	}
	for range exits {
		p.ended = append(p.ended, !p.deferred && random.IntN(4) > 0)
	}
	return p
}

func (p plan) leaks() bool { return !p.deferred && slices.Contains(p.ended, false) }

// source writes the function with end as its clean-up.
func (p plan) source(end string) string {
	var body strings.Builder
	if p.deferred {
		fmt.Fprintf(&body, "defer %s\n", end)
	} else if !slices.Contains(p.ended, true) {
		body.WriteString("_ = v\n")
	}
	for i, ended := range p.ended {
		exit := "return nil"
		if ended {
			exit = end + "; " + exit
		}
		if i < len(p.ended)-1 {
			exit = fmt.Sprintf("if n == %d { %s }", i, exit)
		}
		body.WriteString(exit + "\n")
	}
	return fmt.Sprintf("func Work(ctx context.Context, pool *pgxpool.Pool, n int) error {\n%s\n%s}\n", p.obtain, &body)
}

func (r resource) helper(name, body string) string {
	return fmt.Sprintf("func %s(ctx context.Context, v %s) { %s }\n", name, r.goType, body)
}

func TestMovingACleanUpKeepsTheVerdict(t *testing.T) {
	module, random := scratch.New(t), seeded()
	leaks := map[string]bool{}
	for _, r := range resources {
		near, far := r.rule+"/near", r.rule+"/far"
		module.Declare(near+"/end.go", r.helper("End", r.end)+r.helper("Skip", ""))
		module.Declare(far+"/end.go", r.helper("End", "near.End(ctx, v)"), near)
		for i := range 8 {
			p := randomPlan(r, random)
			for place, source := range map[string]string{
				"inline":      p.source(r.end),
				"closure":     p.source("func() { " + r.end + " }()"),
				"helper":      p.source("end(ctx, v)") + r.helper("end", r.end),
				"onepackage":  p.source("near.End(ctx, v)"),
				"twopackages": p.source("far.End(ctx, v)"),
				"nowhere":     p.source("near.Skip(ctx, v)"),
			} {
				dir := fmt.Sprintf("%s/%d/%s", r.rule, i, place)
				module.Declare(dir+"/work.go", source, near, far)
				leaks[dir] = p.leaks() || place == "nowhere"
			}
		}
	}

	findings := module.Lint(defaultRules)
	for dir, want := range leaks {
		rule, _, _ := strings.Cut(dir, "/")
		if n, _ := count(findings, dir+"/work.go", rule); (n > 0) != want || n > 1 {
			t.Errorf("%s: %d findings; it leaks: %t\n%s", dir, n, want, module.Read(dir+"/work.go"))
		}
	}
}
