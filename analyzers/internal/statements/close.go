package statements

import (
	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

func closeCalls(pass *analysis.Pass) (any, error) {
	open, view := pass.ResultOf[openAnalyzer].(*openPackage), wiring.Of(pass)
	pkg := new(Package)
	pkg.Include(open.Gaps())
	for _, call := range open.calls {
		closed := open.close(view, call.callee)
		switch call.Version = closed.Version; {
		case closed.Scan:
			pkg.Scans = append(pkg.Scans, call.Call)
		case closed.Version != 0:
			call.SQL = call.args[closed.SQL]
			pkg.Statements = append(pkg.Statements, call.Call)
		}
	}
	if len(open.calls) > 0 {
		wiring.NoteFailure(view, &pkg.Log, pass.Files[0].Package)
	}
	return pkg, nil
}

// close returns what all the implementations behind a summary do, if they agree.
func (p *openPackage) close(view *moduleview.View, open summary) (agreed summary) {
	var seen ssautil.Worklist[string]
	pending := map[string]summary{open.key(): open}
	seen.Push(open.key())
	for key := range seen.Drain() {
		s := pending[key]
		if s.Method == "" {
			if s.Version == 0 || agreed.Version != 0 && agreed.key() != key {
				return summary{}
			}
			agreed = s
			continue
		}
		targets := view.Targets(s.Holder, s.Method)
		if !targets.Complete {
			return summary{}
		}
		for _, method := range targets.Methods {
			next := p.ofMethod(view, method, s)
			pending[next.key()] = next
			seen.Push(next.key())
		}
	}
	return agreed
}

// ofMethod returns an open summary for the case that it runs one method.
func (p *openPackage) ofMethod(view *moduleview.View, method moduleview.Method, open summary) summary {
	inner, isLocal := p.methods[method.Func]
	switch op := model.Named(method.Func.Package, method.Func.Name); {
	case method.Func == moduleview.Object{}:
		open.Holder = method.Holder
		return open
	case op.Verb == model.Scan:
		inner = summary{Scan: true, Version: op.Version}
	case op.SQL != 0:
		inner = summary{SQL: int(op.SQL - model.First), Version: op.Version}
	case !isLocal:
		view.Fact(method.Func, &inner)
	}
	return inner.from(open.Forwards)
}
