// Package coverage says which resources are followed to their end, and where the others go out of sight.
// The rules are silent about those, and silence must not pass for a clean result.
package coverage

import (
	"errors"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lastpool"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/pools"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A Resource is one place where the code obtains a resource that it is to end.
type Resource struct {
	Kind   string
	At     token.Pos
	Lost   token.Pos // where sight of it is lost; NoPos if it is followed to its end
	Reason string
}

// Kinds names the kinds of resource that are counted.
var Kinds = []string{model.Tx.String(), model.Rows.String(), model.Conn.String(), model.Pool.String()}

// Analyzer gives a package's resources, as a []Resource. It reports nothing.
var Analyzer = func() *analysis.Analyzer {
	r := rule.Define(rule.Rule{Name: "pgxlintcoverage", Group: rule.Bug, Page: "count the resources that pgxlint follows", Requires: slices.Concat(ownership.Requires, queries.Requires)})
	r.Analyzer.ResultType = reflect.TypeFor[[]Resource]()
	r.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		c := counter{pass: r.NewPass(pass, rule.Unattended)}
		ownership.EachDecl(c.pass, c.countIn)
		lastpool.Each(c.pass, c.countPool)
		c.countStatements()
		if gaps := c.pass.Gaps.Gaps(); len(gaps) > 0 {
			return nil, errors.New(gaps[0].Reason)
		}
		return c.resources, nil
	}
	return r.Analyzer
}()

type counter struct {
	pass      *rule.Pass
	resources []Resource
}

func (c *counter) countIn(f *lifetime.Decl) {
	for _, r := range f.Resources {
		if !r.Kind.Is(model.Session|model.AnyRows) || !r.Owed && r.Body == nil {
			continue
		}
		resource := Resource{Kind: r.Kind.String(), At: c.start(r.Named)}
		traces := f.Traces.Without(func(t *lifetime.Trace) bool { return t.Place != r.Place })
		switch {
		case r.Body != nil, f.IsEndedAtOnce(r): // its lender ends it
		case len(traces) == 0:
			resource.Lost, resource.Reason = resource.At, "its function is past a limit"
		case f.HandsOn(r): // it is counted where it arrives
			continue
		default:
			resource.Lost, resource.Reason = c.loss(f, traces[len(traces)-1])
		}
		c.add(resource)
	}
}

func (c *counter) loss(f *lifetime.Decl, t *lifetime.Trace) (token.Pos, string) {
	at, state := t.LostAt()
	switch _, isCall := at.(ssa.CallInstruction); {
	case state == summary.Flagged:
		return ssautil.Position(at), "its end depends on a flag"
	case state == 0:
		if end := doubtfulEnd(t); end != nil {
			return c.start(end), c.pass.Callee(end) + " may end it or not"
		}
		for _, exit := range t.Exits {
			if exit.Returned && !exit.After.Has(summary.Ended) {
				return exit.Pos(), "it is returned to code that is not followed"
			}
		}
		return token.NoPos, ""
	case !isCall || at == t.At:
		return c.start(at), "it is stored where it outlives the function"
	case f.EffectsAt(at).Any(func(e effects.Effect) bool { return e.Runs(summary.InGoroutine) }):
		return c.start(at), "a goroutine takes it over"
	}
	return c.start(at), "it is given to " + c.pass.Callee(at) + c.entryFor(at)
}

// entryFor returns the setting that says a call only uses what it is given, if its callee is not the module's to read.
func (c *counter) entryFor(call ssa.Instruction) string {
	callee := ssautil.Callee(call.(ssa.CallInstruction))
	if callee == nil || callee.Pkg() == nil || !ssautil.IsAbstract(callee) && c.pass.Module != nil && strings.HasPrefix(callee.Pkg().Path()+"/", c.pass.Module.Path+"/") {
		return ""
	}
	return fmt.Sprintf("; if that neither keeps nor ends it, add to libraries: {name: %s, does: %s}", model.FullName(callee), model.Uses)
}

// doubtfulEnd returns a call through a port that is not sure to end a resource, if a path has no other end.
func doubtfulEnd(t *lifetime.Trace) ssa.Instruction {
	if t.Kind.Has(model.Cursor) || !t.Exits.Any(func(e lifetime.Exit) bool { return e.After.Has(summary.Presumed) }) {
		return nil
	}
	for _, step := range t.Steps {
		call, isCall := step.Instr.(ssa.CallInstruction)
		if isCall && call.Common().IsInvoke() && step.Effects.Any(func(e effects.Effect) bool {
			return t.EndsIn(e) && (e.Ambiguous || !e.Conditional) && e.InCallee && len(e.On) == 1
		}) {
			return step.Instr
		}
	}
	return nil
}

// countPool takes a pool to be followed if its Close is seen, or if it is seen that there is none.
func (c *counter) countPool(pool lastpool.Pool) {
	if pool.Node == nil || c.pass.InTest(pool.Node.Pos()) { // no rule asks for a test's to be closed
		return
	}
	resource := Resource{Kind: model.Pool.String(), At: pool.Node.Pos()}
	if !pool.Closed && !pool.IsOnListThatRuns() && pool.MayGetElsewhere(func(p pools.Program) pools.Usage { return p.Close }) {
		resource.Lost, resource.Reason = resource.At, "it is kept where its Close cannot be told from another's"
		if pool.Owner != nil {
			held := pool.Place.Holders()
			for e := range pool.Owner.AllEffects {
				if _, isCall := e.Instr.(ssa.CallInstruction); isCall && e.Verb.HandsOver() && e.On.Within(held) {
					resource.Lost, resource.Reason = c.start(e.Instr), "it is given to "+c.pass.Callee(e.Instr)
					break
				}
			}
		}
	}
	c.add(resource)
}

func (c *counter) add(r Resource) {
	if r.At.IsValid() {
		c.resources = append(c.resources, r)
	}
}

func (c *counter) start(instr ssa.Instruction) token.Pos {
	if node := c.pass.Syntax(instr); node != nil {
		return node.Pos()
	}
	return ssautil.Position(instr)
}
