package export

import (
	"encoding/binary"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// A call is one of code that only a caller may know. Its arguments get their nodes last, so that
// what the function makes only to lend it comes with no obligation and no effects.
type call struct {
	args  []effects.Set
	nodes [][]int // the exported effect's
}

// arguments returns those of a call's arguments that a caller could notice; nil if there are none.
func (x *exporter) arguments(e effects.Effect) []effects.Set {
	var args []effects.Set
	for i, arg := range e.Args {
		arg = arg.Without(func(p *effects.Place) bool {
			return !x.isNameable(p) && !x.matters[p] && p.Label.Kind == 0
		})
		if len(arg) > 0 {
			args = list.Put(args, i, arg)
		}
	}
	return args
}

func (x *exporter) describeArguments() {
	for x.lending = true; len(x.calls) > 0; x.calls = x.calls[1:] {
		for i, arg := range x.calls[0].args {
			for _, p := range arg {
				x.calls[0].nodes[i] = append(x.calls[0].nodes[i], x.node(p))
			}
		}
		x.drain()
	}
}

// keyOf is equal for effects on the same objects with the same arguments.
func keyOf(e summary.Effect, args []effects.Set) string {
	var key []byte
	for _, nodes := range [][]int{e.On, e.Within, e.Results} {
		for _, node := range nodes {
			key = binary.AppendUvarint(key, uint64(node+1))
		}
		key = append(key, 0)
	}
	for _, arg := range args {
		for _, p := range arg {
			key = binary.AppendUvarint(key, uint64(p.ID()+1))
		}
		key = append(key, 0)
	}
	return string(key)
}

// filledByCallbacks returns the variables that a function has its caller's funcs fill:
//
//	var settings options
//	for _, option := range opts { option(&settings) }
func filledByCallbacks(f *lifetime.Decl) (roots effects.Set) {
	for _, e := range f.Effects(f.Decl) {
		if e.Verb == model.Call && !e.Runs(summary.Elsewhere) {
			roots = roots.Union(slices.Concat(e.Args...).Without(func(p *effects.Place) bool {
				_, isVariable := p.Made().(*ssa.Alloc)
				return !isVariable && len(p.Children()) == 0 || p.Origin() != heap.Local || p.Parent() != nil || p.Label.Kind != 0 || p.Label.Func != nil
			}))
		}
	}
	return roots
}

// isNameable reports whether the caller may know what is at p, or may have put it there.
func (x *exporter) isNameable(p *effects.Place) bool { return p.IsShared() || x.isOpen(p) }

// isOpen reports whether p comes from code that only a caller may know.
func (x *exporter) isOpen(p *effects.Place) bool {
	return x.filled.Has(p.Root()) || x.results[p.Root()] != ""
}
