package configs

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// A summary says what a function does with its config parameters, and which config it returns.
type summary struct {
	Params  []Effects // by position in [calls.Callee.Args], up to the last config
	Origin  Origin    // of the first result
	Effects Effects
}

func (*summary) AFact() {}

func (s *summary) String() string {
	if s.Origin == Unknown {
		return fmt.Sprint("takes ", s.Params)
	}
	return fmt.Sprint("takes ", s.Params, ", returns ", [...]string{Parsed: "parsed", Literal: "literal", Snapshot: "snapshot"}[s.Origin], s.Effects)
}

// A summariser lists each function's configs on the way to its summary.
type summariser struct {
	calls     *calls.Package
	summaries *calls.Summaries[summary]
	configs   map[*ssa.Function][]*Config
}

func (s *summariser) summarise(fn *ssa.Function) (found summary) {
	for i, param := range fn.Params {
		if model.IsConfig(param.Type()) {
			found.Params = list.Put(found.Params, i, s.follow(fn, &Config{Value: param}).outward())
		}
	}
	for instr := range ssautil.Instructions[ssa.Instruction](fn) {
		if v, ok := instr.(ssa.Value); ok && model.IsConfig(v.Type()) {
			if config := s.startingAt(v); config != nil {
				s.follow(fn, config)
			}
		}
	}
	if results := fn.Signature.Results(); results.Len() > 0 && model.IsConfig(results.At(0).Type()) {
		found.Origin, found.Effects = resultOf(fn, s.configs[fn])
	}
	return found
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

// startingAt returns the config that v makes, or nil.
func (s *summariser) startingAt(v ssa.Value) *Config {
	if _, ok := v.(*ssa.Alloc); ok {
		return &Config{Origin: Literal, Value: v}
	}
	call, i := ssautil.Producer(v)
	if call == nil || i != 0 {
		return nil
	}
	callee := s.calls.Resolve(call)
	switch use := callee.Op.ConfigUse(); {
	case use == model.ParsesConfig:
		return &Config{Origin: Parsed, Value: v, Effects: paramsIn(callee.Args[0])}
	case use == model.ShowsConfig && !callee.Mixed, model.ShowsPoolConfig(call.Common()):
		return &Config{Origin: Snapshot, Value: v}
	}
	helper := s.summaries.OfCallee(callee)
	return &Config{Origin: helper.Origin, Value: v, Effects: helper.Effects}
}

// resultOf returns the origin that all the configs which fn returns have in common.
func resultOf(fn *ssa.Function, configs []*Config) (Origin, Effects) {
	var origins []Origin
	var effects Effects
	followed := map[ssa.Value]bool{}
	for _, config := range configs {
		followed[config.Value] = true
		if config.Effects.Has(Returned) && !config.Effects.Has(Overwritten) {
			origins = append(origins, config.Origin)
			effects |= config.Effects &^ Returned
		}
	}
	for source := range origin.From(slices.Collect(ssautil.Returned(fn, 0))...).Sources() {
		if !followed[source] && !ssautil.IsNil(source) {
			return Unknown, 0
		}
	}
	if origins = slices.Compact(origins); len(origins) != 1 || origins[0] == Unknown {
		return Unknown, 0
	}
	return origins[0], effects
}
