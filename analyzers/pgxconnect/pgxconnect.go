// Package pgxconnect reports single connections where a pool belongs.
package pgxconnect

import (
	_ "embed"
	"fmt"
	"go/types"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
)

//go:embed page.md
var page string

// Rule is the pgxconnect rule.
var Rule = rule.Define(rule.Rule{
	Name:  "pgxconnect",
	Group: rule.Policy,
	IDs:   []string{"R-SQLC-POOL-X1"},
	Page:  page,
	Check: check,
})

func check(pass *rule.Pass) {
	for id, obj := range pass.TypesInfo.Uses {
		fn, _ := obj.(*types.Func)
		if op, _ := model.Driver(fn); op.Verb == model.Create && op.Obtains == model.Conn {
			pass.Report(rule.Finding{At: id, Message: fmt.Sprintf(
				"pgx.%s opens a single connection, which never reconnects and cannot be shared; use a pgxpool.Pool, "+
					"and where one session is needed, Hijack it from the pool or say why in a //pgxlint:ignore comment", op.Name)})
		}
	}
}
