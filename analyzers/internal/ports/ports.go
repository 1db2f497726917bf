// Package ports says what a call through one of the module's interfaces runs, in as much detail as its caller needs.
//
// Following every such call to its end would run all of a service in each of its handlers. So only a function
// with a resource at stake gets the implementations' summaries. One with just a context at stake gets their
// outline, which has no objects, and any other is left as it is.
package ports

import (
	"path"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// maxWeight bounds the effects behind one call that is followed in full, through all further ports.
// Only interfaces with many implementations that wrap each other come near it.
const maxWeight = 1000

// A Table has what one package has learned of the ports.
type Table struct {
	view         *moduleview.View
	declarations model.Declarations
	summaryOf    func(moduleview.Object) *summary.Func
	calls        map[call]*behind
}

type call struct {
	holder moduleview.Holder
	method string
}

// behind is what a call through a port runs. Its outline, weight and traits cover the ports behind that too.
type behind struct {
	effects.Targets

	outline outline
	weight  int
	traits  trait
}

// NewTable returns an empty table. summaryOf gives a method's open summary, or nil.
func NewTable(view *moduleview.View, declarations model.Declarations, summaryOf func(moduleview.Object) *summary.Func) *Table {
	return &Table{view, declarations, summaryOf, map[call]*behind{}}
}

// Targets returns what a call may run.
func (t *Table) Targets(holder moduleview.Holder, name string, detail Detail) effects.Targets {
	b := t.behind(holder, name)
	if detail == InFull && b.weight <= maxWeight {
		return b.Targets
	}
	return effects.Targets{Methods: b.outline.methods(name), Doubtful: b.Doubtful || b.weight > maxWeight}
}

// behind gives what it has so far for a call that leads back to itself, as a decorator's does.
func (t *Table) behind(holder moduleview.Holder, name string) *behind {
	if known := t.calls[call{holder, name}]; known != nil {
		return known
	}
	named := t.view.Targets(holder, name)
	var methods []summary.Method
	for _, target := range named.Methods {
		if method := t.describe(target); method.Summary != nil || method.Blocks != "" || !method.Holder.IsZero() {
			methods = append(methods, method)
		} else {
			named.Complete = false
		}
	}
	b := &behind{Targets: undecorated(methods)}
	t.calls[call{holder, name}], b.Complete = b, named.Complete
	for _, method := range slices.Concat(b.Methods, b.Decorators) {
		t.add(b, method)
	}
	b.Doubtful = !b.Complete || len(b.Methods) > 1 && !named.Wired && !list.Of[summary.Method](b.Methods).All(t.blocks)
	return b
}

func (t *Table) blocks(method summary.Method) bool {
	var alone behind
	t.add(&alone, method)
	return slices.ContainsFunc(alone.outline.effects, func(e summary.Effect) bool { return e.Verb == model.Block })
}

func (t *Table) describe(target moduleview.Method) summary.Method {
	method := summary.Method{Name: target.Name, Via: target.Via, Holder: target.Holder}
	owner, _, _ := strings.Cut(target.Func.Name, ".")
	if model.Named(target.Func.Package, target.Func.Name).Verb == model.Block || t.declarations.Method(target.Func.Package+"."+owner, target.Name).Verb == model.Block {
		method.Blocks = path.Base(target.Func.Package) + "." + target.Func.Name
	} else if target.Func.Name != "" {
		method.Summary = t.summaryOf(target.Func)
	}
	return method
}

func (t *Table) add(b *behind, method summary.Method) {
	switch {
	case method.Blocks != "":
		b.outline.add(summary.Effect{Action: summary.Action{Verb: model.Block, Name: method.Blocks}})
	case method.Summary == nil: // it is promoted from an embedded port
		inner := t.behind(method.Holder, method.Name)
		b.include(inner, inner.traits)
		for _, e := range inner.outline.effects {
			b.outline.add(e)
		}
	default:
		b.weight, b.traits = b.weight+len(method.Summary.Effects), b.traits|traitsOf(method.Summary)
		for _, e := range method.Summary.Effects {
			if b.outline.add(e); effects.IsOpen(e.Action) {
				inner := t.behind(e.Holder, e.Name)
				if e.Yields {
					b.traits |= inner.traits
				}
				b.include(inner, inner.traits&^obtains)
				b.outline.addBehind(e, inner.outline)
			}
		}
	}
}

func (b *behind) include(inner *behind, traits trait) {
	b.weight, b.traits = min(b.weight+inner.weight, maxWeight+1), b.traits|traits
}
