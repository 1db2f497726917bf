package ownership

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/paths"
	"github.com/pgxlint/pgxlint/analyzers/internal/sqltext"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// callPgx applies one row of the table. declared is nil on a callee's behalf.
func (f *Function) callPgx(at invocation, op model.Op, declared *types.Func) {
	on := f.operand(at, op, declared)
	if lender := lenderOf(on, op.Verb); lender != nil {
		on = Set{lender}
	}
	e := at.effect(op.Verb, op.Name, on)
	if e.Kind = kindOf(on); e.Kind == 0 {
		e.Kind = op.On
	}
	switch op.Verb {
	case model.Inspect, model.ParseConfig:
		return
	case model.Queue, model.QueueBegin:
		f.queue(at, op, on)
		return
	case model.CopyConfig:
		if !f.setsDatabase() {
			f.setResult(at, 0, on)
		}
		return
	case model.View:
		f.setResult(at, 0, slots(on, stepView))
		return
	case model.BatchTx:
		f.setResult(at, 0, contents(fields(on, stepTx)))
		return
	case model.Create:
		e.Kind, e.On = op.Obtains, nil
	case model.Statement:
		f.describeStatement(at, op, &e)
	case model.Next:
		if at.own && isAsserted(at.instr) {
			e.Verb = model.Collect // which way a test wants it is not known
			f.emit(e)
			return
		}
	}
	if outcomes := outcomesOf(e, at); outcomes != nil {
		e.How |= exact
		s := f.site(at.instr)
		s.handlings = append(s.handlings, handling{on: on, value: f.valueOf(at, on), unsure: at.how.Is(Ambiguous), kind: e.Kind, outcomes: outcomes})
	}
	f.emit(e)
	if op.Obtains != 0 && at.own {
		f.obtainFromPgx(at, op, on)
	}
	if op.Verb == model.RunTx || op.Verb == model.RunConn {
		f.runCallback(at, op, on)
	} else if op.Verb == model.Collect || op.Name == "QueryFunc" {
		f.callValue(at.handing(0), callbacks(at))
	}
}

// operand returns what an operation works on: the receiver, or a function's first argument that is no context.
func (f *Function) operand(at invocation, op model.Op, declared *types.Func) Set {
	if declared == nil || declared.Signature().Recv() != nil && op.Verb != model.Collect {
		return at.arg(0)
	}
	if op.Verb == model.RunTx {
		return at.arg(1)
	}
	for i, v := range at.values {
		if model.KindOf(v.Type()) != 0 {
			return f.unwrapRows(at, at.arg(i))
		}
	}
	return nil
}

// unwrapRows adds the rows inside the user's own Rows type, whose Close is called too.
func (f *Function) unwrapRows(at invocation, places Set) Set {
	wrappers := places.without(func(p *Place) bool { return !p.wrapsResource() })
	if len(wrappers) == 0 {
		return places
	}
	f.invoke(at.handing(0).withReceiver(wrappers), "Close", nil)
	reach(places, false, func(p *Place) {
		if p.kind == model.Rows {
			places = places.union(Set{p})
		}
	})
	return places
}

func callbacks(at invocation) Set {
	for i, v := range slices.Backward(at.values) {
		if _, ok := v.Type().Underlying().(*types.Signature); ok {
			return at.arg(i).without(func(p *Place) bool { return p.callable != nil && p.callable.literal == nil && !p.callable.bound })
		}
	}
	return nil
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

func (f *Function) describeStatement(at invocation, op model.Op, e *Effect) {
	if op.Writes || op.Obtains == model.Batch && f.batches[at.arg(2).Only()].writes {
		e.How |= Writes
		return
	}
	e.How |= MayWrite
	if op.SQL != 0 && at.own && len(at.values) > 2 {
		e.sql = at.values[2]
		e.readSQL()
	}
}

// readSQL qualifies a statement whose text is constant.
func (e *Effect) readSQL() {
	sql, constant := ssautil.String(e.sql)
	if !constant {
		return
	}
	e.sql = nil
	if sqltext.Writes(sql) {
		e.How |= Writes
	} else if sqltext.OnlyReads(sql) {
		e.How &^= MayWrite
	}
	e.Session, e.Subject = sqltext.Session(sql)
}

// outcomesOf returns what an operation does to its resource, by what the call returns.
func outcomesOf(e Effect, at invocation) []Outcome {
	if !at.own || at.how.Is(Elsewhere) {
		return nil
	}
	switch e.Verb {
	case model.Next:
		atEnd := Ended | Drained
		if call, ok := at.instr.(*ssa.Call); ok && len(*call.Referrers()) == 0 {
			atEnd = Ended // nothing is concluded from a false that is ignored
		}
		return []Outcome{
			{Marks: atEnd, Then: []Fact{{Truth: paths.Zero}}},
			{Marks: advanced, Then: []Fact{{Truth: paths.NonZero}}},
		}
	case model.Err:
		return scanOutcomes(at.instr)
	case model.Scan:
		if e.Kind == model.Rows {
			return scanOutcomes(at.instr)
		}
	}
	if marks := marksOf(e); marks != 0 {
		return []Outcome{{Marks: marks}}
	}
	return nil
}

// scanOutcomes says that rows are closed once Scan or Err has given an error.
func scanOutcomes(instr ssa.Instruction) []Outcome {
	failure := -1
	if call, ok := instr.(ssa.CallInstruction); ok {
		failure = ssautil.ErrorIndex(call.Common().Signature())
	}
	return []Outcome{
		{Marks: Ended | Unsure | Checked, Then: []Fact{{Index: failure, Truth: paths.NonZero}}},
		{Marks: Checked, Then: []Fact{{Index: failure, Truth: paths.Zero}}},
	}
}

func (f *Function) obtainFromPgx(at invocation, op model.Op, on Set) {
	r := f.obtain(f.madeBy(at.instr, 0, local), at.instr, op.Obtains, on)
	r.Direct, r.Owed = true, true
	r.NilOnError = op.Obtains.Is(model.Querier)
	r.Eager = op.Version == model.V4 && (op.Name == "Connect" || !f.setsLazyConnect())
	if op.Obtains == model.Pool && !f.setsDatabase() {
		r.setConfig(at.arg(1))
	}
	f.setResult(at, 0, Set{r.Place})
	if batch := at.arg(2).Only(); op.Obtains == model.Batch && batch != nil && f.batches[batch].begins != nil {
		tx := f.obtain(f.madeBy(at.instr, 1, local), at.instr, model.Tx, on)
		tx.Owed, tx.Named = true, f.batches[batch].begins
		f.link(Set{r.Place.child(stepTx)}, Set{tx.Place})
	}
}

// A queued is what this function has put in a pgx.Batch.
type queued struct {
	begins ssa.Instruction // the call of BeginTx
	writes bool
}

func (f *Function) queue(at invocation, op model.Op, batches Set) {
	batch := batches.Only()
	if batch == nil || !at.own {
		return
	}
	if f.batches == nil {
		f.batches = map[*Place]queued{}
	}
	q := f.batches[batch]
	if op.Verb == model.QueueBegin {
		q.begins = at.instr
	} else if sql, constant := ssautil.String(at.values[1]); constant {
		q.writes = q.writes || sqltext.Writes(sql)
	}
	f.batches[batch] = q
}

// runCallback models BeginFunc and AcquireFunc, whose callbacks only borrow.
func (f *Function) runCallback(at invocation, op model.Op, on Set) {
	kind, how := model.Tx, InTx
	if op.Verb == model.RunConn {
		kind, how = model.PoolConn, 0
	}
	callback := at.handing(how)
	callback.within = on
	for _, p := range at.arg(len(at.args) - 1) {
		f.callValue(callback, Set{p})
		if p.callable != nil && p.callable.literal != nil {
			f.lendToLiteral(at, p.callable.literal, kind, on).Direct = true
		}
	}
}
