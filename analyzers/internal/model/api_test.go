package model_test

import (
	"go/types"
	"maps"
	"path"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// rowless holds patterns for the API that touches a resource and has no row, in either major version.
var rowless = []string{
	// Hooks, which are lent the resource.
	"*Tracer.Trace*", "*.RewriteQuery", "pgx.RowScanner.ScanRow", "pgx.QueuedQuery.Query", "pgx.QueuedQuery.QueryRow",
	"stdlib.OptionAfterConnect", "stdlib.OptionResetSession",
	// These leave the resource as it is.
	"*.Config", "*.TypeMap", "*.FieldDescriptions", "*.RawValues", "pgx.RowPlan",
	"pgx.Conn.ConnInfo", "pgx.Conn.IsClosed", "pgx.Conn.StatementCache",
	"pgx.Rows.CommandTag", "pgx.Rows.Conn", "pgxpool.Pool.Reset", "pgxpool.Pool.Stat",
	"stdlib.Conn.Conn",
	// Its result holds no connection.
	"pgx.FailedBatchResults",
	// Not followed: no rule speaks about these calls.
	"pgx.RowsFromResultReader", "stdlib.AcquireConn", "stdlib.ReleaseConn",
}

func matches(pattern, name string) bool {
	ok, _ := path.Match(pattern, name)
	return ok
}

// A pgx upgrade fails here until someone has decided what each new function does.
func TestTableCoversPgx(t *testing.T) {
	checkCoverage(t, rowless, exportedAPI(t,
		"github.com/jackc/pgx/v5", "github.com/jackc/pgx/v5/pgxpool", "github.com/jackc/pgx/v5/stdlib",
		"github.com/jackc/pgx/v4", "github.com/jackc/pgx/v4/pgxpool", "github.com/jackc/pgx/v4/stdlib"))
}

// standardRowless is the same for database/sql and sqlx.
var standardRowless = []string{
	// These leave the resource as it is.
	"*.DB.Set*", "*.DB.Stats", "*.DB.Driver", "*.DriverName", "*.Rebind", "*.BindNamed", "sqlx.DB.MapperFunc", "*.Columns", "*.ColumnTypes",
	// Rows that have no further set are closed already, by the Next that found the end.
	"*.Rows.NextResultSet",
}

func TestTableCoversDatabaseSQL(t *testing.T) {
	checkCoverage(t, standardRowless, exportedAPI(t, "database/sql", "github.com/jmoiron/sqlx"))
}

func checkCoverage(t *testing.T, rowless []string, api map[string][]*types.Func) {
	t.Helper()
	names := slices.Sorted(maps.Keys(api))
	for _, name := range names {
		listed := slices.ContainsFunc(rowless, func(pattern string) bool { return matches(pattern, name) })
		for _, fn := range api[name] {
			op, _ := model.Driver(fn)
			sig := fn.Signature()
			hasRow := op.Verb != 0 && op.Verb != model.Inspect || op.Wraps
			touches := kindsIn(sig) != 0 || sig.Recv() != nil && kindsIn(sig.Recv().Type()) != 0
			switch {
			case hasRow && listed:
				t.Errorf("%s has a row, and is also listed as rowless", fn.FullName())
			case !hasRow && !listed && touches:
				t.Errorf("%s touches a resource: give it a row, or list %s as rowless", fn.FullName(), name)
			case op.Obtains != 0 && op.Obtains != kindsIn(sig.Results()):
				t.Errorf("%s does not return the %s that its row obtains", fn.FullName(), op.Obtains)
			case op.SQL != 0 && !ssautil.IsString(model.Pick(operands(sig), op.SQL).Type()):
				t.Errorf("%s has no string where its row has the SQL", fn.FullName())
			case op.Version == model.Std && op.Obtains == 0 && op.Verb != model.View && !op.Wraps && hasRow && kindsIn(sig.Results()) != 0:
				t.Errorf("%s returns a resource that its row does not obtain", fn.FullName())
			}
		}
	}
	for _, pattern := range rowless {
		if !slices.ContainsFunc(names, func(name string) bool { return matches(pattern, name) }) {
			t.Errorf("%s is listed as rowless, but there is no such function", pattern)
		}
	}
}

// exportedAPI returns the functions and methods of some packages that
// testdata pins, under names like pgx.Connect and pgx.Conn.Close.
func exportedAPI(t *testing.T, paths ...string) map[string][]*types.Func {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: "../../../testdata", Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	api := map[string][]*types.Func{}
	add := func(prefix string, obj types.Object) {
		if fn, ok := obj.(*types.Func); ok && fn.Exported() {
			api[prefix+"."+fn.Name()] = append(api[prefix+"."+fn.Name()], fn)
		}
	}
	for _, pkg := range pkgs {
		for _, name := range pkg.Types.Scope().Names() {
			obj := pkg.Types.Scope().Lookup(name)
			add(pkg.Name, obj)
			if _, ok := obj.(*types.TypeName); ok && obj.Exported() {
				for _, method := range typeutil.IntuitiveMethodSet(obj.Type(), nil) {
					add(pkg.Name+"."+name, method.Obj())
				}
			}
		}
	}
	return api
}

// kindsIn returns the resources that t is, lists, or takes or returns as a func.
func kindsIn(t types.Type) model.Kind {
	switch t := t.(type) {
	case *types.Slice:
		return kindsIn(t.Elem())
	case *types.Signature:
		return kindsIn(t.Params()) | kindsIn(t.Results())
	case *types.Tuple:
		var kinds model.Kind
		for v := range t.Variables() {
			kinds |= kindsIn(v.Type())
		}
		return kinds
	}
	return model.DriverKind(t)
}

// operands returns the receiver, if there is one, and the parameters.
func operands(sig *types.Signature) []*types.Var {
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		return slices.Insert(params, 0, sig.Recv())
	}
	return params
}
