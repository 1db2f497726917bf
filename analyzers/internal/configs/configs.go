// Package configs follows each pool or connection config from where it is
// made to what is written to it and built from it, through helpers too.
package configs

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/calls"
	"github.com/pgxlint/pgxlint/analyzers/internal/incomplete"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/source"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// Analyzer follows the configs of one package.
var Analyzer = &analysis.Analyzer{
	Name:       "pgxlintconfig",
	Doc:        "follow pgx configs from their origin to their constructor",
	Requires:   []*analysis.Analyzer{calls.Analyzer, source.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary), new(buildsLimit)},
}

// A Package holds the configs of one package.
type Package struct {
	incomplete.Log
	Configs []*Config
	// BuildsLimit is set if it, or a package that it imports, has pool_max_conns in a text that may become any connection string.
	BuildsLimit bool
}

// PoolsWithout returns where a pool is made from a parsed config that is seen to lack a setting.
func (p *Package) PoolsWithout(setting Effects) (uses []Use) {
	for _, config := range p.Configs {
		for _, use := range config.Uses {
			if config.Origin == Parsed && !config.Effects.Has(setting|Escapes|Overwritten) && use.Effects.Has(MakesPool) {
				uses = append(uses, use)
			}
		}
	}
	return uses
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
	SetsLimit                       // MaxConns is set, or may be
	GetsLiteral                     // its ConnConfig is replaced by a literal

	Makes = MakesPool | MakesConn
)

// Has reports whether any of effects is present.
func (e Effects) Has(effects Effects) bool { return e&effects != 0 }

func (e Effects) String() string {
	names := list.Members(e, "tuned", "fixed", "read", "escapes", "returned", "pool", "conn", "timeout", "overwritten", "limit", "literal")
	return "(" + strings.Join(names, " ") + ")"
}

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

// SetsPoolField reports whether the use is a store to a field that only a pool looks at.
func (u Use) SetsPoolField() bool {
	_, isStore := u.Instr.(*ssa.Store)
	return isStore && u.Effects.Has(Tuned) && (u.Effects.Has(TunedFixed) || model.ConfigFieldOf(u.Field) == model.LiveSetting)
}

func run(pass *analysis.Pass) (any, error) {
	pkg := new(Package)
	s := &summariser{calls: pass.ResultOf[calls.Analyzer].(*calls.Package), configs: map[*ssa.Function][]*Config{}}
	if pkg.BuildsLimit = findLimit(pass, s.calls); !s.calls.ReachesPgx {
		return pkg, nil
	}
	s.summaries = calls.NewSummaries(pass, &pkg.Log, calls.Domain[summary]{OfBody: s.summarise})
	for _, fn := range s.calls.Funcs {
		declared := ssautil.Declared(fn)
		s.summaries.OfCallee(calls.Callee{Func: declared, Body: fn})
		pkg.Configs = append(pkg.Configs, s.configs[fn]...)
		if declared != nil {
			s.summaries.Export(declared)
		}
	}
	return pkg, nil
}
