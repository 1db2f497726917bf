// Package configflow follows each pool or connection config from where it is
// made to what is written to it and built from it, through helpers too.
package configflow

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Analyzer follows the configs of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintconfig",
	Doc:        "follow pgx configs from their origin to their constructor",
	Requires:   []*analysis.Analyzer{bodies.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary)},
}

// A Package holds the configs of one package.
type Package struct {
	incomplete.Log
	Configs []*Config
}

// An Origin is where a config comes from.
type Origin uint8

// The origins.
const (
	Unknown  Origin = iota
	Parsed          // ParseConfig
	Literal         // a composite literal, new, or a zero variable
	Snapshot        // the copy that a pool's or a connection's Config method returns
)

// Effects are what code does with a config.
type Effects uint16

// The effects.
const (
	Tuned       Effects = 1 << iota // a field is written
	TunedFixed                      // one that a pool reads only when it is made
	Read                            // a field is read
	Escapes                         // it goes where it cannot be followed
	Returned                        // it leaves through the first result
	MakesPool                       // a pool is made from it
	MakesConn                       // a connection or a sql.DB is made from it
	SetsTimeout                     // statement_timeout is set, or may be
	Overwritten                     // another config is copied over it
	GetsLiteral                     // its ConnConfig is replaced by a literal

	Makes = MakesPool | MakesConn
)

// Has reports whether any of effects is present.
func (e Effects) Has(effects Effects) bool { return e&effects != 0 }

// A Config is one config and its copies, within one function and its literals.
type Config struct {
	Origin  Origin
	Value   ssa.Value
	Effects Effects // of all its uses, and of the helper that returned it
	Uses    []Use
}

// A Use is an instruction that does something with a config.
type Use struct {
	Instr   ssa.Instruction
	Effects Effects
	Field   string // that it writes, if it does so itself
	OnCopy  bool
}

// summary is what a function does with its config parameters, and which config it returns.
type summary struct {
	Params  []Effects // by position in [ssautil.Args]
	Origin  Origin    // of the first result
	Effects Effects
}

func (*summary) AFact()           {}
func (s *summary) String() string { return fmt.Sprintf("configs %+v", *s) }

type analyzer struct {
	pass      *analysis.Pass
	configs   map[*ssa.Function][]*Config
	summaries map[*ssa.Function]*summary // nil while it is worked out
}

func run(pass *analysis.Pass) (any, error) {
	pkg := new(Package)
	built := pass.ResultOf[bodies.Analyzer].(*bodies.Package)
	if !built.ReachesPgx {
		return pkg, nil
	}
	a := &analyzer{pass, map[*ssa.Function][]*Config{}, map[*ssa.Function]*summary{}}
	for _, fn := range built.Funcs {
		pkg.Guard(fn.Pos(), func() {
			if s := a.summarize(fn); ssautil.Declared(fn) != nil && (s.Params != nil || s.Origin != Unknown) {
				pass.ExportObjectFact(ssautil.Declared(fn), s)
			}
			pkg.Configs = append(pkg.Configs, a.configs[fn]...)
		})
	}
	return pkg, nil
}

// isConfig reports whether t is, or points to, pgxpool.Config, pgx.ConnConfig or pgconn.Config.
func isConfig(t types.Type) bool {
	obj := ssautil.TypeName(t)
	if obj == nil || obj.Name() != "Config" && obj.Name() != "ConnConfig" {
		return false
	}
	_, version := model.NameOf(obj)
	return version != 0
}

// summaryOf returns nil for a function that cannot be followed, or that calls itself.
func (a *analyzer) summaryOf(from, fn *ssa.Function) *summary {
	switch obj := ssautil.Declared(fn); {
	case fn.Parent() != nil:
		return a.summarize(fn)
	case obj == nil || len(fn.FreeVars) > 0: // a method value's arguments are shifted
	case ssautil.Body(from, obj) != nil:
		return a.summarize(ssautil.Body(from, obj))
	default:
		if fact := new(summary); a.pass.ImportObjectFact(obj, fact) {
			return fact
		}
	}
	return nil
}

// summaryOfValue is summaryOf for a func value.
func (a *analyzer) summaryOfValue(from *ssa.Function, v ssa.Value) *summary {
	if sources := ssautil.Sources(v); len(sources) == 1 && ssautil.FuncOf(sources[0]) != nil {
		return a.summaryOf(from, ssautil.FuncOf(sources[0]))
	}
	return nil
}

func (a *analyzer) summarize(fn *ssa.Function) *summary {
	if s, started := a.summaries[fn]; started {
		return s
	}
	a.summaries[fn] = nil
	s := new(summary)
	for i, param := range fn.Params {
		if isConfig(param.Type()) {
			s.Params = append(s.Params, make([]Effects, i+1-len(s.Params))...)
			s.Params[i] = a.follow(fn, &Config{Value: param}).outward()
		}
	}
	for instr := range ssautil.Instructions[ssa.Instruction](fn) {
		if v, ok := instr.(ssa.Value); ok && isConfig(v.Type()) {
			if config := a.originOf(v); config != nil {
				a.follow(fn, config)
			}
		}
	}
	if results := fn.Signature.Results(); results.Len() > 0 && isConfig(results.At(0).Type()) {
		s.Origin, s.Effects = resultOf(fn, a.configs[fn])
	}
	a.summaries[fn] = s
	return s
}

// outward returns the effects as a caller sees them: writes to a copy do not reach it.
func (c *Config) outward() Effects {
	var effects Effects
	for _, use := range c.Uses {
		if use.OnCopy {
			use.Effects &^= TunedFixed
		}
		effects |= use.Effects
	}
	return effects
}

// originOf returns the config that starts at v, or nil.
func (a *analyzer) originOf(v ssa.Value) *Config {
	if _, ok := v.(*ssa.Alloc); ok {
		return &Config{Origin: Literal, Value: v}
	}
	call, i := ssautil.Producer(v)
	if call == nil || i != 0 {
		return nil
	}
	callee := ssautil.Callee(call)
	op, isPgx := model.Driver(callee)
	switch {
	case op.Verb == model.ParseConfig, isPgx && callee.Name() == "ParseConfig":
		return &Config{Origin: Parsed, Value: v, Effects: timeoutIn(call.Call.Args[0])}
	case callee != nil && callee.Name() == "Config" && (op.On.Is(model.Pool|model.Conn) || isPoolLike(call)):
		return &Config{Origin: Snapshot, Value: v}
	}
	if s := a.summaryOfValue(call.Parent(), call.Call.Value); s != nil && s.Origin != Unknown {
		return &Config{Origin: s.Origin, Value: v, Effects: s.Effects}
	}
	return &Config{Value: v}
}

// isPoolLike reports whether a call goes through an interface that has pgx's statement methods too.
func isPoolLike(call *ssa.Call) bool {
	methods, ok := call.Call.Value.Type().Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(methods.Methods()), func(method *types.Func) bool {
		_, isPgx := model.Driver(method)
		return isPgx
	})
}

// resultOf returns the origin that all the configs which fn returns have in common.
func resultOf(fn *ssa.Function, configs []*Config) (Origin, Effects) {
	origins := map[Origin]bool{}
	var effects Effects
	followed := map[ssa.Value]bool{}
	for _, config := range configs {
		followed[config.Value] = true
		if config.Effects.Has(Returned) && !config.Effects.Has(Overwritten) {
			origins[config.Origin] = true
			effects |= config.Effects &^ Returned
		}
	}
	for result := range ssautil.Returned(fn, 0) {
		for _, source := range ssautil.Sources(result) {
			if !followed[source] && !ssautil.IsNil(source) {
				return Unknown, 0
			}
		}
	}
	for origin := range origins {
		if len(origins) == 1 {
			return origin, effects
		}
	}
	return Unknown, 0
}
