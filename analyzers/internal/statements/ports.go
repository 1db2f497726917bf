package statements

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// A closer finds what the calls through ports send.
type closer struct {
	*openPackage

	view *moduleview.View
}

func closePorts(pass *analysis.Pass) (any, error) {
	c := closer{pass.ResultOf[openAnalyzer].(*openPackage), wiring.Of(pass)}
	pkg := &Package{Sites: &c.Sites}
	pkg.Include(c.Gaps())
	readers := slices.Clone(c.readers)
	for _, statement := range c.statements {
		closed := c.close(statement, nil)
		pkg.Statements, readers = append(pkg.Statements, closed.Sends...), append(readers, closed.Readers...)
		for _, sent := range closed.Sends {
			readers = append(readers, sent.Readers...)
		}
	}
	pkg.Readers = readers
	listed := map[*symbolic.List]bool{}
	for _, reader := range readers {
		if scan, ok := c.Lists[reader.Dests]; ok && reader.Version != 0 && !listed[reader.Dests] {
			scan.Version, listed[reader.Dests] = reader.Version, true
			pkg.Scans = append(pkg.Scans, scan)
		}
	}
	if len(c.statements) > 0 {
		wiring.NoteFailure(c.view, &pkg.Log, pass.Files[0].Package)
	}
	return pkg, nil
}

// maxPorts bounds the ports behind one another.
const maxPorts = 8

// close returns what a statement comes to, if all the implementations agree on that. A decorator that leads back to a port on the way has no say.
func (c closer) close(open *symbolic.Statement, passed []moduleview.Holder) (agreed symbolic.Summary) {
	if open.Port == nil {
		return symbolic.Summary{Sends: []*symbolic.Statement{c.rebound(open)}}
	}
	targets := c.view.Targets(open.Port.Holder, open.Port.Method)
	if !targets.Complete || len(passed) == maxPorts {
		return symbolic.Summary{}
	}
	passed = append(slices.Clip(passed), open.Port.Holder)
	for _, method := range targets.Methods {
		closed, leadsBack := c.through(open, c.summaryOf(method, open.Port), passed)
		switch text := closed.String(); {
		case text == "" && leadsBack:
		case text == "", agreed.String() != "" && agreed.String() != text:
			return symbolic.Summary{}
		default:
			agreed = closed
		}
	}
	return agreed
}

// rebound returns a statement as it is after a wrapper that stands in for database/sql, if one of those calls Rebind.
func (c closer) rebound(sent *symbolic.Statement) *symbolic.Statement {
	if sent.Via == nil || sent.Via.Holder.IsZero() || sent.Text.Is(symbolic.Named) {
		return sent
	}
	for _, method := range c.view.Targets(sent.Via.Holder, sent.Via.Method).Methods {
		if slices.ContainsFunc(c.summaryOf(method, sent.Via).Sends, func(s *symbolic.Statement) bool { return s.Text.Is(symbolic.Rebound) }) {
			rebound := *sent
			rebound.Text = symbolic.Wrap(symbolic.Rebound, sent.Text)
			return &rebound
		}
	}
	return sent
}

// through returns what a statement comes to if it runs one method.
func (c closer) through(open *symbolic.Statement, method symbolic.Summary, passed []moduleview.Holder) (closed symbolic.Summary, leadsBack bool) {
	at := symbolic.Call{Route: open.Route, Arg: func(i int) symbolic.Value { return model.Pick(open.Port.Args, model.Arg(i+1)) }}
	closed.Readers = at.Readers(method.Readers)
	for _, inner := range method.Sends {
		statement := at.Statement(inner)
		if statement.Port != nil && slices.Contains(passed, statement.Port.Holder) {
			leadsBack = true
			continue
		}
		if statement.Returned {
			statement.Readers = append(statement.Readers, open.Readers...)
		}
		if within := open.Inner(); within != nil && len(passed) == 1 && within.Route != "" {
			statement.Completes(model.Pick(c.close(within, nil).Sends, model.First))
		}
		further := c.close(statement, passed)
		closed.Sends, closed.Readers = append(closed.Sends, further.Sends...), append(closed.Readers, further.Readers...)
	}
	return closed, leadsBack
}

func (c closer) summaryOf(method moduleview.Method, port *symbolic.Port) symbolic.Summary {
	if method.Func == (moduleview.Object{}) { // it is promoted from an interface
		return symbolic.Summary{Sends: []*symbolic.Statement{portStatement(method.Holder, port.Method, len(port.Args))}}
	}
	if exchange, version := model.ExchangeOf(nil, model.Named(method.Func.Package, method.Func.Name)); version != 0 {
		return summaryOfExchange(exchange, version, len(port.Args))
	}
	summary, isLocal := c.methods[method.Func]
	if !isLocal {
		c.view.Fact(method.Func, &summary)
	}
	return summary
}
