// Package poolconfig reports configs that pgx rejects, and settings that never take effect.
package poolconfig

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/configflow"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the poolconfig rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolconfig",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{configflow.Analyzer},
	Check:    check,
})

// outOfSight are the effects after which other code may still make a pool from a config.
const outOfSight = configflow.Escapes | configflow.Returned

func check(pass *rule.Pass) {
	for _, config := range pass.ResultOf[configflow.Analyzer].(*configflow.Package).Configs {
		switch effects := config.Effects; {
		case effects.Has(configflow.Overwritten):
		case config.Origin == configflow.Literal, effects.Has(configflow.GetsLiteral):
			reportLiteral(pass, config)
		case effects.Has(configflow.MakesPool):
			reportLateWrites(pass, config)
		case effects.Has(configflow.MakesConn | outOfSight):
		case config.Origin == configflow.Snapshot:
			for _, use := range config.Uses {
				if use.Effects.Has(configflow.Tuned) {
					reportWrite(pass, use, "Config() returns a copy")
				}
			}
		case config.Origin == configflow.Parsed && effects.Has(configflow.Tuned) && !effects.Has(configflow.Read):
			parse, _ := ssautil.Producer(config.Value)
			pass.Report(rule.Finding{At: pass.Syntax(parse), Message: "this config is tuned but never given to a constructor, " +
				"so its settings are lost; make the pool or connection from the config, not from a string"})
		}
	}
}

func reportLiteral(pass *rule.Pass, config *configflow.Config) {
	for _, use := range config.Uses {
		// A helper that puts the literal in itself is reported in its own body.
		if use.Effects.Has(configflow.Makes) && !use.Effects.Has(configflow.GetsLiteral) {
			pass.Report(rule.Finding{At: pass.Syntax(use.Instr), Message: "the config is built from a literal, " +
				"on which pgx panics; get it from ParseConfig and set its fields"})
		}
	}
}

func reportLateWrites(pass *rule.Pass, config *configflow.Config) {
	for _, write := range config.Uses {
		if !write.Effects.Has(configflow.TunedFixed) || write.Effects.Has(configflow.MakesPool|outOfSight) {
			continue
		}
		made := slices.IndexFunc(config.Uses, func(use configflow.Use) bool {
			return use.Effects.Has(configflow.MakesPool) && use.OnCopy == write.OnCopy && ssautil.Reaches(use.Instr, write.Instr)
		})
		usedAgain := slices.ContainsFunc(config.Uses, func(use configflow.Use) bool {
			return use.Effects.Has(outOfSight) ||
				use.Effects.Has(configflow.MakesPool) && (use.Instr.Parent() != write.Instr.Parent() || ssautil.Reaches(write.Instr, use.Instr))
		})
		if made >= 0 && !usedAgain {
			reportWrite(pass, write, fmt.Sprintf("the pool was made on line %d", pass.Line(config.Uses[made].Instr.Pos())))
		}
	}
}

func reportWrite(pass *rule.Pass, write configflow.Use, reason string) {
	what := "the config"
	if _, inHelper := write.Instr.(ssa.CallInstruction); !inHelper {
		what = write.Field
	}
	pass.Report(rule.Finding{At: pass.Syntax(write.Instr), Message: fmt.Sprintf(
		"changing %s has no effect, since %s; set it before the constructor is called", what, reason)})
}
