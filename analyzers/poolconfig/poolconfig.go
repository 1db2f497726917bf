// Package poolconfig reports configs that pgx rejects, and settings that never take effect.
package poolconfig

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/configs"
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
	Requires: []*analysis.Analyzer{configs.Analyzer},
	Check:    check,
})

// outOfSight are the effects after which other code may still make a pool from a config.
const outOfSight = configs.Escapes | configs.Returned

func check(pass *rule.Pass) {
	for _, config := range pass.ResultOf[configs.Analyzer].(*configs.Package).Configs {
		switch effects := config.Effects; {
		case effects.Has(configs.Overwritten):
		case config.Origin == configs.Literal, effects.Has(configs.GetsLiteral):
			reportLiteral(pass, config)
		case effects.Has(configs.MakesPool):
			reportLateWrites(pass, config)
		case effects.Has(configs.MakesConn | outOfSight):
		case config.Origin == configs.Snapshot:
			for _, use := range config.Uses {
				if use.Effects.Has(configs.Tuned) {
					reportWrite(pass, use, "Config() returns a copy")
				}
			}
		case config.Origin == configs.Parsed && effects.Has(configs.Tuned) && !effects.Has(configs.Read):
			parse, _ := ssautil.Producer(config.Value)
			pass.Report(rule.Finding{At: pass.Syntax(parse), Message: "this config is tuned but never given to a constructor, " +
				"so its settings are lost; make the pool or connection from the config, not from a string"})
		}
	}
}

func reportLiteral(pass *rule.Pass, config *configs.Config) {
	for _, use := range config.Uses {
		// A helper that puts the literal in itself is reported in its own body.
		if use.Effects.Has(configs.Makes) && !use.Effects.Has(configs.GetsLiteral) {
			pass.Report(rule.Finding{At: pass.Syntax(use.Instr), Message: "the config is built from a literal, " +
				"on which pgx panics; get it from ParseConfig and set its fields"})
		}
	}
}

func reportLateWrites(pass *rule.Pass, config *configs.Config) {
	for _, write := range config.Uses {
		if !write.Effects.Has(configs.TunedFixed) || write.Effects.Has(configs.MakesPool|outOfSight) {
			continue
		}
		made := slices.IndexFunc(config.Uses, func(use configs.Use) bool {
			return use.Effects.Has(configs.MakesPool) && use.OnCopy == write.OnCopy && ssautil.Reaches(use.Instr, write.Instr)
		})
		usedAgain := slices.ContainsFunc(config.Uses, func(use configs.Use) bool {
			return use.Effects.Has(outOfSight) ||
				use.Effects.Has(configs.MakesPool) && (use.Instr.Parent() != write.Instr.Parent() || ssautil.Reaches(write.Instr, use.Instr))
		})
		if made >= 0 && !usedAgain {
			reportWrite(pass, write, fmt.Sprintf("the pool was made on line %d", pass.Line(config.Uses[made].Instr.Pos())))
		}
	}
}

func reportWrite(pass *rule.Pass, write configs.Use, reason string) {
	what := "the config"
	if _, inHelper := write.Instr.(ssa.CallInstruction); !inHelper {
		what = write.Field
	}
	pass.Report(rule.Finding{At: pass.Syntax(write.Instr), Message: fmt.Sprintf(
		"changing %s has no effect, since %s; set it before the constructor is called", what, reason)})
}
