package pools

import (
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/effects"
	"github.com/pgxlint/pgxlint/analyzers/internal/lifetime"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Routes returns what a server's requests may run: its own handlers, or with none the default routes that f adds.
func Routes(f *lifetime.Decl, server effects.Effect) effects.Set {
	routes := server.On
	if !server.Server.Has(model.HasDefaultRoutes) || server.InCallee || routes.Any(func(p *effects.Place) bool { return !p.Lacks(model.HandlerField) }) {
		return routes
	}
	for call := range ssautil.Instructions[*ssa.Call](f.Decl) {
		if route := model.Pick(call.Call.Args, model.Library(ssautil.Callee(call)).Route); route != nil {
			routes = routes.Union(f.Places(route))
		}
	}
	return routes
}

// MayUseAny holds for a server that was set up elsewhere, unless its name says that it only watches the service.
func MayUseAny(server effects.Effect) bool {
	return server.On.Any(func(p *effects.Place) bool { return p.IsOpaque() && !model.OnlyWatches(p.Step()) })
}
