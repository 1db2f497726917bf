package stops

import (
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// Signals is a set of the system's signals.
type Signals uint8

// The signals.
const (
	Interrupt Signals = 1 << iota
	Terminate
	otherSignal
)

// A Program is what a package and all that it imports do about stopping, whether or not that code runs.
type Program struct {
	Signals     Signals  // that the user's code may take over
	DrainedFrom []string // the fields and globals that hold a server which is drained; sorted
}

// AFact marks the type as a fact.
func (*Program) AFact() {}

func (*Program) String() string { return "stops" }

// begin starts from the imports' facts. It repeats them, for vet and gopls show only those of direct imports.
func (p *Program) begin(pass *analysis.Pass, graph *calls.Package) {
	if graph.Damaged {
		p.Signals = Interrupt | Terminate
	}
	for _, imported := range pass.Pkg.Imports() {
		var theirs Program
		pass.ImportPackageFact(imported, &theirs)
		p.Signals, p.DrainedFrom = p.Signals|theirs.Signals, append(p.DrainedFrom, theirs.DrainedFrom...)
	}
}

func (p *Program) add(decl *ssa.Function, sites list.Of[Site]) {
	for _, fn := range ssautil.Family(decl) {
		for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
			p.Signals |= subscription(call)
		}
	}
	for _, s := range sites {
		if s.Verb == Drains && s.On.Path != "" {
			p.DrainedFrom = append(p.DrainedFrom, s.On.Field())
		}
	}
}

func (p *Program) publish(pass *analysis.Pass) {
	slices.Sort(p.DrainedFrom)
	if p.DrainedFrom = slices.Compact(p.DrainedFrom); p.Signals != 0 || len(p.DrainedFrom) > 0 {
		fact := *p
		pass.ExportPackageFact(&fact)
	}
}

// subscription returns the signals that a call may take over; 0 for a call that takes none.
func subscription(call ssa.CallInstruction) (taken Signals) {
	if !model.Subscribes(ssautil.Callee(call)) {
		return 0
	}
	const all = Interrupt | Terminate | otherSignal
	signals, listed := ssautil.Variadic(model.Pick(call.Common().Args, model.Last))
	if !listed || len(signals) == 0 {
		return all
	}
	for _, signal := range signals {
		switch numberOf(signal) {
		case 0:
			return all
		case model.SIGINT:
			taken |= Interrupt
		case model.SIGTERM:
			taken |= Terminate
		default:
			taken |= otherSignal
		}
	}
	return taken
}

// numberOf returns that of a signal, or 0 if it is not known.
func numberOf(signal ssa.Value) int64 {
	source := origin.Sole(signal)
	if number, ok := source.(*ssa.Const); ok && number.Value != nil {
		return number.Int64()
	}
	if global, ok := ssautil.Loaded(source).(*ssa.Global); ok && ssautil.VariableOf(global) != nil {
		return model.SignalIn(ssautil.VariableOf(global))
	}
	return 0
}

// Programs returns those with a pool that a rule's package is part of. A package that is in
// no program at all stands for itself, if it reaches a driver.
func Programs(pass *rule.Pass) (programs list.Of[Program]) {
	engine := ownership.Of(pass)
	mains := engine.View.ProgramsWith(pass.Pkg.Path())
	if len(mains) == 0 && engine.Calls.ReachesDriver {
		return list.Of[Program]{Of(pass).Program}
	}
	for _, main := range mains {
		if habits := engine.HabitsOf(main); habits.Pools.MakesAny() || habits.DBs.MakesAny() {
			var theirs Program
			engine.View.Fact(moduleview.Object{Package: main}, &theirs)
			programs = append(programs, theirs)
		}
	}
	return programs
}
