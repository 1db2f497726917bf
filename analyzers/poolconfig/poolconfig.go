// Package poolconfig reports configs that pgx rejects, and settings that never take effect.
package poolconfig

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/configs"
	"github.com/pgxlint/pgxlint/analyzers/internal/list"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/settings"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

//go:embed page.md
var page string

// Rule is the poolconfig rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolconfig",
	Group:    rule.Bug,
	Page:     page,
	Requires: []*analysis.Analyzer{configs.Analyzer, settings.Analyzer},
	Check:    check,
})

// outOfSight are the effects after which other code may still make a pool from a config.
const outOfSight = configs.Escapes | configs.Returned

func check(pass *rule.Pass) {
	checkValues(pass, pass.ResultOf[settings.Analyzer].(*settings.Package).Sites)
	for _, config := range pass.ResultOf[configs.Analyzer].(*configs.Package).Configs {
		switch effects := config.Effects; {
		case effects.Has(configs.Overwritten):
		case config.Origin == configs.Literal, effects.Has(configs.GetsLiteral):
			reportLiteral(pass, config)
		case effects.Has(configs.MakesPool):
			reportLateWrites(pass, config)
		case effects.Has(configs.MakesConn | outOfSight):
			reportUnusedLimit(pass, config)
		case config.Origin == configs.Snapshot:
			for _, use := range config.Uses {
				if use.Effects.Has(configs.Tuned) {
					reportWrite(pass, use, "Config() returns a copy")
				}
			}
		case config.Origin == configs.Parsed && effects.Has(configs.Tuned) && !effects.Has(configs.Read) && !pass.InTest(config.Value.Parent().Pos()): // a test may only try the tuning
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

// reportUnusedLimit takes a config from which no pool is seen to be made.
func reportUnusedLimit(pass *rule.Pass, config *configs.Config) {
	uses := list.Of[configs.Use](config.Uses)
	if config.Origin != configs.Parsed || uses.Any(func(use configs.Use) bool { return use.Field == "" && use.Effects.Has(outOfSight|configs.Read) }) {
		return
	}
	var first *configs.Use
	for i, write := range uses {
		isRead := uses.Any(func(use configs.Use) bool {
			return use.Field == write.Field && use.Effects.Has(outOfSight|configs.Read)
		})
		if write.SetsPoolField() && !isRead && (first == nil || write.Instr.Pos() < first.Instr.Pos()) {
			first = &uses[i]
		}
	}
	if first != nil {
		pass.Report(rule.Finding{At: pass.Syntax(first.Instr), Message: fmt.Sprintf("setting %s has no effect, since only the config's "+
			"ConnConfig is used; make a pool from the config, or set the limit on what is made instead", first.Field)})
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
