package analyzers

import (
	"github.com/pgxlint/pgxlint/analyzers/dsnliteral"
	"github.com/pgxlint/pgxlint/analyzers/errcompare"
	"github.com/pgxlint/pgxlint/analyzers/errnorows"
	"github.com/pgxlint/pgxlint/analyzers/pgxconnect"
	"github.com/pgxlint/pgxlint/analyzers/pgxversion"
	"github.com/pgxlint/pgxlint/analyzers/poolconfig"
	"github.com/pgxlint/pgxlint/analyzers/poolglobal"
	"github.com/pgxlint/pgxlint/analyzers/poolnew"
	"github.com/pgxlint/pgxlint/analyzers/queryargs"
	"github.com/pgxlint/pgxlint/analyzers/scandest"
	"github.com/pgxlint/pgxlint/analyzers/stmttimeout"
)

// Rules returns every rule, sorted by name.
func Rules() []*Rule {
	return []*Rule{
		dsnliteral.Rule,
		errcompare.Rule,
		errnorows.Rule,
		pgxconnect.Rule,
		pgxversion.Rule,
		poolconfig.Rule,
		poolglobal.Rule,
		poolnew.Rule,
		queryargs.Rule,
		scandest.Rule,
		stmttimeout.Rule,
	}
}
