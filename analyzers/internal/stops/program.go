package stops

import (
	"go/token"
	"go/types"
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

// A Program is what a package and all that it imports do about stopping.
type Program struct {
	Signals Signals // that the user's code may take over

	// All sorted:
	Drained  []string // the fields and globals that hold a server which is drained
	Drainers []string // those that only a method drains, each with a space and that method's name
	Invoked  []string // the names of the interface methods that are called, and may stop something
}

// Drains reports whether the program drains the server in a field or a global. A method that is called by its name counts as its caller.
func (p *Program) Drains(field string) bool {
	return slices.Contains(p.Drained, field) ||
		slices.ContainsFunc(p.Invoked, func(method string) bool { return slices.Contains(p.Drainers, field+" "+method) })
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
		p.Signals, p.Invoked = p.Signals|theirs.Signals, append(p.Invoked, theirs.Invoked...)
		p.Drained, p.Drainers = append(p.Drained, theirs.Drained...), append(p.Drainers, theirs.Drainers...)
	}
}

func (p *Program) add(d Decl, graph *calls.Package) {
	for _, fn := range ssautil.Family(d.Function) {
		for call := range ssautil.Instructions[ssa.CallInstruction](fn) {
			if p.Signals |= subscription(call, graph); call.Common().IsInvoke() && mayStartOrStop(call.Common().Signature()) {
				p.Invoked = append(p.Invoked, call.Common().Method.Name())
			}
		}
	}
	for _, s := range d.Sites {
		if s.Verb != Drains || s.On.Path == "" {
			continue
		}
		if _, stopping := d.StopBefore(s); d.Signature.Recv() != nil && !s.Apart && !stopping {
			p.Drainers = append(p.Drainers, s.On.Field()+" "+d.Name())
		} else {
			p.Drained = append(p.Drained, s.On.Field())
		}
	}
}

func (p *Program) publish(pass *analysis.Pass) {
	isEmpty := p.Signals == 0
	for _, names := range []*[]string{&p.Drained, &p.Drainers, &p.Invoked} {
		slices.Sort(*names)
		*names, isEmpty = slices.Compact(*names), isEmpty && len(*names) == 0
	}
	if !isEmpty {
		fact := *p
		pass.ExportPackageFact(&fact)
	}
}

// subscription returns the signals that a call may take over; 0 for a call that takes none.
func subscription(call ssa.CallInstruction, graph *calls.Package) (taken Signals) {
	if !model.Subscribes(ssautil.Callee(call)) {
		return 0
	}
	const all = Interrupt | Terminate | otherSignal
	signals := elementsOf(model.Pick(call.Common().Args, model.Last), graph)
	if len(signals) == 0 {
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

// elementsOf returns those of a slice that is written as a literal, in the function or for an unexported global; or none.
func elementsOf(slice ssa.Value, graph *calls.Package) []ssa.Value {
	source := origin.Sole(slice)
	if global, ok := ssautil.Loaded(source).(*ssa.Global); ok && !token.IsExported(global.Name()) {
		source = soleValueOf(global, graph)
	}
	if literal, ok := source.(*ssa.Slice); ok {
		elements, _ := ssautil.LiteralElements(literal)
		return elements
	}
	return nil
}

// soleValueOf returns the one value that a package's functions store in a global, or nil.
func soleValueOf(global *ssa.Global, graph *calls.Package) (sole ssa.Value) {
	for _, fn := range graph.Funcs {
		for store := range ssautil.Instructions[*ssa.Store](fn) {
			if store.Addr == global && sole != nil {
				return nil
			} else if store.Addr == global {
				sole = store.Val
			}
		}
	}
	return sole
}

// numberOf returns that of a signal, or 0 if it is not known.
func numberOf(signal ssa.Value) int64 {
	source := origin.Sole(signal)
	if number, ok := source.(*ssa.Const); ok && ssautil.IsBasic(number.Type(), types.IsInteger) {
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
