package effects

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/heap"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/summary"
)

// callDriver applies a row of the model that works on a resource.
func (b *builder) callDriver(at invocation, op model.Op) {
	on := b.objectOf(at, op)
	if op.Verb == model.View || op.Handle {
		b.setResult(at, 0, b.view(op, on))
	} else if op.Wraps {
		b.setResult(at, 0, on)
	}
	e := at.effect(op.Verb, op.Name, on)
	e.moveToLender()
	on, e.Kind = e.On, cmp.Or(kindOf(e.On), op.On)
	switch op.Verb {
	case model.Inspect, model.ParseConfig:
		return
	case model.Queue, model.QueueBegin:
		b.queue(at, op, on)
		return
	case model.CopyConfig:
		if !b.retargetsConfig() {
			b.setResult(at, 0, on)
		}
		return
	case model.View:
		if !op.On.Has(model.Pooled) { // any other resource gives its view after its end too
			return
		}
	case model.BatchTx:
		b.setResult(at, 0, b.graph.LoadField(on, stepTx))
		return
	case model.Create:
		e.Kind = op.Obtains
	case model.Statement:
		b.describeStatement(at, op, &e)
	case model.Next:
		if at.own && isAsserted(at.instr) { // require.True(t, rows.Next()): which way the test wants it is not known
			e.Verb = model.Collect
			b.emit(e)
			return
		}
	}
	if at.isTraced() && (at.own || op.Verb.Ends() && !e.Kind.Has(model.Cursor)) {
		if outcomes := outcomesOf(e); outcomes != nil {
			e.Conditional = true
			b.addTransition(at, Transition{On: on, Kind: e.Kind, Outcomes: outcomes})
		}
	}
	b.emit(e)
	if op.Obtains != 0 && (at.own || at.yields) {
		b.obtainFromDriver(at, op, on)
	}
	if op.Callback != 0 {
		b.runCallback(at, op, on)
	}
}

// objectOf returns what a call works on. A function, unlike a resource's method, may be given something around that.
func (b *builder) objectOf(at invocation, op model.Op) Set {
	switch on := at.role(op.Object); {
	case op.Verb == model.Create:
		return nil
	case op.On == 0 && (op.Verb == model.Collect || op.Verb == model.Scan):
		return b.unwrapRows(at, on)
	case op.On == 0 && op.Verb == model.Statement && kindOf(on) == 0 && !on.Any(wrapsResource):
		return original(on)
	default:
		return on
	}
}

// unwrapRows adds the rows inside the user's own Rows type, whose Close is called too.
func (b *builder) unwrapRows(at invocation, places Set) Set {
	wrappers := places.Without(func(p *Place) bool { return !wrapsResource(p) })
	if len(wrappers) == 0 {
		return places
	}
	cursors := model.With(model.Cursor)
	b.invoke(at.handing(0).withReceiver(wrappers), cursors.First().End(), nil)
	places.Reach(heap.Holding, func(p *Place) {
		if p.Label.Kind.Is(cursors) {
			places = places.Union(Set{p})
		}
	})
	return places
}

// isAsserted reports whether a call's result is only given to another call.
func isAsserted(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && len(*call.Referrers()) > 0 && list.Of[ssa.Instruction](*call.Referrers()).All(func(use ssa.Instruction) bool {
		switch use.(type) {
		case *ssa.Call, *ssa.MakeInterface:
			return true
		}
		return false
	})
}

func (b *builder) describeStatement(at invocation, op model.Op, e *Effect) {
	e.SQL.Access = summary.MayWrite
	switch {
	case op.Writes || b.batches[at.role(op.Batch).Only()].writes:
		e.SQL.Access = summary.Writes
	case at.own && op.Prepares():
		e.SQL.Access = summary.Reads
	case at.own:
		e.setText(cmp.Or(model.Pick(at.values, op.SQL), preparedText(model.Pick(at.values, op.Object))))
	}
	if queues := b.batches[at.role(op.Batch).Only()].texts; len(queues) > 0 {
		e.SQL.Session, e.SQL.Subject = sessionOfBatch(queues)
	}
}

// outcomesOf returns what a call does to its resource, by what it returns.
func outcomesOf(e Effect) []summary.Outcome {
	switch state := summary.After(e.Verb); {
	case e.Verb == model.Next:
		atEnd := summary.Ended | summary.Drained
		if call, ok := e.Instr.(*ssa.Call); ok && len(*call.Referrers()) == 0 {
			atEnd = summary.Ended // nothing is concluded from a false that is ignored
		}
		return byResult(0, atEnd, summary.Advanced)
	case e.Verb == model.Err, e.Verb == model.Scan && e.Kind.Has(model.Cursor):
		return ScanOutcomes(e.Instr)
	case e.Verb == model.Collect && e.Kind.Has(model.SurvivesErrors):
		return byResult(0, state, summary.Checked)
	case state != 0:
		return []summary.Outcome{{State: state}}
	}
	return nil
}

// ScanOutcomes says that rows are closed once Scan or Err has given an error.
func ScanOutcomes(instr ssa.Instruction) []summary.Outcome {
	failure := -1
	if call, ok := instr.(ssa.CallInstruction); ok {
		failure = ssautil.ErrorIndex(call.Common().Signature())
	}
	outcomes := byResult(failure, summary.Checked, summary.Ended|summary.Presumed|summary.Checked)
	slices.Reverse(outcomes)
	return outcomes
}

// byResult returns the outcomes of a call whose result at an index is nil or false, or is not.
func byResult(index int, ifZero, otherwise summary.State) []summary.Outcome {
	return []summary.Outcome{
		{State: ifZero, Then: []summary.Condition{{Index: index, Truth: paths.Zero}}},
		{State: otherwise, Then: []summary.Condition{{Index: index, Truth: paths.NonZero}}},
	}
}

func (b *builder) obtainFromDriver(at invocation, op model.Op, from Set) {
	r := b.obtain(b.madeBy(at.instr, 0, heap.Local), at.instr, op.Obtains, from)
	r.Direct, r.Owed, r.Route, r.NilOnError = at.own, true, at.route, op.Obtains.Has(model.NilOnError)
	r.Eager = op.Eager && !b.setsLazyConnect()
	if op.Config != 0 && !b.retargetsConfig() {
		r.Config = configOf(at.role(op.Config))
	}
	result := r.Place
	if r.Several = op.Several; r.Several {
		result = b.madeBy(at.instr, 1, heap.Local)
		b.graph.Store(Set{b.graph.Child(result, heap.Element)}, Set{r.Place})
	}
	b.setResult(at, 0, Set{result})
	if begins := b.batches[at.role(op.Batch).Only()].begins; begins != nil {
		tx := b.obtain(b.madeBy(at.instr, 1, heap.Local), at.instr, model.With(model.Transactional).First(), from)
		tx.Owed, tx.Named = true, begins
		b.graph.Store(Set{b.graph.Child(r.Place, stepTx)}, Set{tx.Place})
	}
}

// A queued is what this function has put in a batch.
type queued struct {
	begins ssa.Instruction // the call that makes it start a transaction
	writes bool
	texts  []ssa.Value
}

func (b *builder) queue(at invocation, op model.Op, batches Set) {
	batch := batches.Only()
	if batch == nil || !at.own {
		return
	}
	q := b.batches[batch]
	if op.Verb == model.QueueBegin {
		q.begins = at.instr
	} else if !q.writes {
		q.writes = accessOf(model.Pick(at.values, op.SQL)) == summary.Writes
	}
	if text := model.Pick(at.values, op.SQL); text != nil && !slices.Contains(q.texts, text) {
		q.texts = append(q.texts, text)
	}
	b.batches[batch] = q
}

// runCallback runs the func that a call is given. It only borrows what the call lends it.
func (b *builder) runCallback(at invocation, op model.Op, on Set) {
	callback, funcs := at.handing(0), at.role(op.Callback)
	if op.Lends == 0 {
		callback.held = Source(on)
		// A declared function that reads a row, such as pgx.RowTo, does nothing else.
		b.callValue(callback, funcs.Without(func(p *Place) bool { return p.Label.Func != nil && p.Label.Func.literal == nil && !p.Label.Func.bound }))
		return
	}
	if callback.within = on; op.Lends.Has(model.Transactional) {
		callback.Schedule |= summary.InTx
	}
	for _, p := range funcs {
		b.callValue(callback, Set{p})
		if literal := literalAt(p); literal != nil {
			b.lendToLiteral(at, literal, op.Lends, on).Direct = true
		}
	}
}

func (b *builder) setsLazyConnect() bool {
	value, constant := b.storedInConfig(model.LazyField).(*ssa.Const)
	return constant && value.Value.String() == "true"
}

// retargetsConfig reports whether the function may point a config at another database, or log in as someone else.
func (b *builder) retargetsConfig() bool { return b.storedInConfig(model.TargetFields...) != nil }

// storedInConfig returns the first value that the function stores in one of the driver's fields of these names, or nil.
func (b *builder) storedInConfig(names ...string) ssa.Value {
	for _, fn := range b.Family {
		for store := range ssautil.Instructions[*ssa.Store](fn) {
			if field := ssautil.Field(store.Addr); field != nil && slices.Contains(names, field.Name()) {
				if _, version := model.NameOf(field); version != 0 {
					return store.Val
				}
			}
		}
	}
	return nil
}
