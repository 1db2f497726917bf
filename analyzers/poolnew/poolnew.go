// Package poolnew reports pools that are made straight from a connection string.
package poolnew

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/edit"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ownership"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the poolnew rule.
var Rule = rule.Define(rule.Rule{
	Name:     "poolnew",
	Group:    rule.Policy,
	IDs:      []string{"R-SQLC-POOL-2"},
	Page:     page,
	Requires: ownership.Requires,
	Check:    check,
})

// withConfig maps each constructor that takes a string to its twin that takes a config.
var withConfig = map[string]string{"New": "NewWithConfig", "Connect": "ConnectConfig"}

func check(pass *rule.Pass) {
	if !slices.ContainsFunc(pass.Pkg.Imports(), func(imported *types.Package) bool { return imported.Name() == "pgxpool" }) {
		return
	}
	var uses []*ast.Ident
	for id, obj := range pass.TypesInfo.Uses {
		if withConfig[id.Name] != "" {
			if name, _ := model.NameOf(obj); name.Package == "pgxpool" {
				uses = append(uses, id)
			}
		}
	}
	// The names that fixes choose depend on the order.
	slices.SortFunc(uses, func(a, b *ast.Ident) int { return cmp.Compare(a.Pos(), b.Pos()) })
	fixer := fixer{pass, edit.NewNamer(pass.Pass)}
	for _, id := range uses {
		pass.Report(rule.Finding{At: id, Remedy: fixer.fix(id), Message: fmt.Sprintf(
			"pgxpool.%s leaves the pool's limits to the connection string and allows no hooks or tracer; use ParseConfig and %s",
			id.Name, withConfig[id.Name])})
	}
}
