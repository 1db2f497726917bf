package settings

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// takes says as which settings a function's arguments end, or a variable does.
type takes struct{ Settings []taken }

type taken struct {
	Param int // in [calls.Callee.Args]
	Field string
}

func (*takes) AFact()           {}
func (t *takes) String() string { return fmt.Sprint("takes ", t.Settings) }

// hasSettings marks a package in which some variable has a [takes]. Hosts are slow to find a field's facts.
type hasSettings struct{}

func (*hasSettings) AFact()         {}
func (*hasSettings) String() string { return "has settings" }

// A finder works back from the driver.
type finder struct {
	*variables
	doubts

	files     source.Files
	pass      *analysis.Pass
	calls     *calls.Package
	summaries *calls.Summaries[gives]
	work      ssautil.Worklist[Handover]
	takes     map[types.Object][]taken
	inURLs    []Handover
	unit      int64 // see [finder.finestUnit]
}

func newFinder(pass *analysis.Pass, log *incomplete.Log) *finder {
	f := &finder{
		variables: newVariables(pass), pass: pass,
		calls: pass.ResultOf[calls.Analyzer].(*calls.Package), takes: map[types.Object][]taken{},
	}
	f.summaries = calls.NewSummaries(pass, log, calls.Domain[gives]{OfBody: f.ofBody, Bodiless: f.ofVariable})
	f.files = pass.ResultOf[source.Analyzer].(source.Files)
	f.findDoubts()
	for _, fn := range f.calls.Funcs {
		for instr := range ssautil.Instructions[ssa.Instruction](fn) {
			if variable, value := written(instr); variable != nil && !f.files.InTest(instr.Pos()) {
				f.noteWrite(variable, instr, value)
			}
			f.start(instr)
			f.startInAddress(instr)
		}
	}
	for _, variable := range f.written {
		f.startAtImported(variable)
	}
	return f
}

// start queues what an instruction gives to the driver, or to another package's function that does so.
func (f *finder) start(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		if addr, ok := instr.Addr.(*ssa.FieldAddr); ok && model.IsConfig(addr.X.Type()) {
			if field := ssautil.Field(addr).Name(); isLimit(field) || model.SettingOf(field) != 0 && !f.isProvisional(instr) {
				f.work.Push(Handover{Instr: instr, Value: instr.Val, Field: field})
			}
		}
	case *ssa.Call:
		var fact takes
		callee := ssautil.Callee(instr)
		if callee == nil || callee.Pkg() == nil || callee.Pkg() == f.pass.Pkg || !slices.ContainsFunc(instr.Call.Args, isPlain) {
			return
		}
		f.pass.ImportObjectFact(callee, &fact)
		for _, setting := range fact.Settings {
			f.work.Push(Handover{Instr: instr, Value: instr.Call.Args[setting.Param], Field: setting.Field})
		}
	}
}

func isLimit(field string) bool {
	return model.SettingOf(field) == model.Minimum || model.SettingOf(field) == model.Maximum
}

func (f *finder) startAtImported(variable *types.Var) {
	var fact takes
	if variable.Pkg() != f.pass.Pkg && f.pass.ImportPackageFact(variable.Pkg(), new(hasSettings)) && f.pass.ImportObjectFact(variable, &fact) {
		for _, setting := range fact.Settings {
			f.followVariable(variable, setting.Field)
		}
	}
}

func (f *finder) sites() (sites []Site) {
	for given := range f.work.Drain() {
		if given.Tagged != nil {
			sites = append(sites, Site{Handover: given, Wrong: f.hasWrongDefault(given.Tagged)})
			continue
		}
		found := f.trace(given.Value)
		for _, param := range found.params {
			f.followParameter(param, given.Field)
		}
		for _, variable := range found.variables {
			if variable.Pkg() != f.pass.Pkg && f.summaries.Of(variable).Wrong && !f.isUnsure(variable) {
				found.wrong, found.from = true, variable
			}
			f.followVariable(variable, given.Field)
		}
		sites = append(sites, Site{Handover: given, Wrong: found.wrong, From: found.from})
	}
	return sites
}

func (f *finder) followParameter(param *ssa.Parameter, field string) {
	fn, i := param.Parent(), slices.Index(param.Parent().Params, param)
	if declared := ssautil.Declared(fn); declared == nil || !f.note(declared, taken{i, field}) {
		return
	}
	callers, _ := f.calls.Callers(fn)
	for _, call := range callers {
		if call, ok := call.(*ssa.Call); ok {
			f.work.Push(Handover{Instr: call, Value: call.Call.Args[i], Field: field})
		}
	}
}

func (f *finder) followVariable(variable *types.Var, field string) {
	if f.isUnsure(variable) || !f.holdsOneSetting(variable) || !f.note(variable, taken{Field: field}) {
		return
	}
	f.work.Push(Handover{Tagged: variable, Field: field})
	for _, write := range f.writes[variable] {
		write.Field = field
		f.work.Push(write)
	}
}

// note reports whether it is news that an object takes a setting.
func (f *finder) note(obj types.Object, setting taken) bool {
	if slices.Contains(f.takes[obj], setting) {
		return false
	}
	f.takes[obj] = append(f.takes[obj], setting)
	return true
}

func (f *finder) exportTakes() {
	for obj, settings := range f.takes {
		if obj.Pkg() != f.pass.Pkg || !obj.Exported() {
			continue
		}
		f.pass.ExportObjectFact(obj, &takes{settings})
		if _, isVariable := obj.(*types.Var); isVariable {
			f.pass.ExportPackageFact(new(hasSettings))
		}
	}
}
