package scantype

import (
	"go/version"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/queries"
	"github.com/pgxlint/pgxlint/analyzers/internal/rule"
	"github.com/pgxlint/pgxlint/analyzers/internal/symbolic"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
)

// converted lists the families of which database/sql converts some value to a class. It takes anything into a string.
var converted = map[symbolic.Class][]schema.Family{
	symbolic.Bool:     {schema.Boolean, schema.Number, schema.Numeric, schema.Text, schema.Enum, schema.Bytes, schema.JSON},
	symbolic.Integer:  numbers,
	symbolic.Float:    numbers,
	symbolic.Duration: numbers,
	symbolic.Time:     {schema.Instant},
	symbolic.Slice:    {},
	symbolic.Map:      {},
}

// numbers includes those whose text may spell one.
var numbers = []schema.Family{schema.Number, schema.Numeric, schema.Text, schema.Enum, schema.Bytes, schema.JSON}

// failsInStandard is [fails] for database/sql, which converts by itself. Since Go 1.27 a driver may scan in its place.
func failsInStandard(pass *rule.Pass, target queries.Target) bool {
	column, dest := target.Column.Type, target.Type
	if dest.Class == symbolic.Pointer {
		dest = *dest.Elem
	}
	families, isJudged := converted[dest.Class]
	return isJudged && column.Family != 0 && !dest.Scanner && (column.Array || !slices.Contains(families, column.Family)) &&
		version.Compare(pass.Pkg.GoVersion(), "go1.27") < 0
}
