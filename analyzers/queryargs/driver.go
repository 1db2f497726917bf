package queryargs

import (
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/bodies"
	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
	"github.com/pgxlint/pgxlint/analyzers/internal/wiring"
)

// checkDriverNames reports the one cause of every rebound or named query's failure: a name for which sqlx keeps the ? markers.
func checkDriverNames(pass *rule.Pass) {
	for _, decl := range pass.ResultOf[bodies.Analyzer].(*bodies.Package).Decls {
		for _, fn := range ssautil.Family(decl) {
			for call := range ssautil.Instructions[*ssa.Call](fn) {
				name, view := nameUnknownToSqlx(call), queries.Of(pass).View
				if name != "" && !pass.InTest(call.Pos()) && wiring.Has(view, model.BindsByDriver) && !wiring.Has(view, model.TeachesSqlx) {
					pass.Report(rule.Finding{At: pass.CalleeName(call), Message: fmt.Sprintf("sqlx does not know the driver name %q, so Rebind and named queries "+
						"mark their arguments with ?, which PostgreSQL does not accept; call sqlx.BindDriver", name)})
				}
			}
		}
	}
}

// nameUnknownToSqlx returns the name of a PostgreSQL driver that a call gives to sqlx in vain, or "".
func nameUnknownToSqlx(call *ssa.Call) string {
	driver := model.DriverNameIn(call)
	if driver == nil {
		return ""
	}
	callee, _ := model.NameOf(ssautil.Callee(call))
	if name, _ := ssautil.String(origin.Sole(driver)); callee.Package == "sqlx" && model.DriverNamed(name).IsPostgres() && !model.SqlxKnows(name) {
		return name
	}
	return ""
}
