package ownership

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

func (f *Function) setsLazyConnect() bool {
	value, constant := f.storedInConfig("LazyConnect").(*ssa.Const)
	return constant && value.Value.String() == "true"
}

// setsDatabase reports whether the function may point a config at another database, or log in as someone else.
func (f *Function) setsDatabase() bool {
	return f.storedInConfig("ConnConfig", "Host", "Port", "Database", "User", "Password") != nil
}

// storedInConfig returns the first value that the function stores in one of pgx's fields of these names, or nil.
func (f *Function) storedInConfig(names ...string) ssa.Value {
	for _, fn := range f.Family {
		for store := range ssautil.Instructions[*ssa.Store](fn) {
			if field := ssautil.Field(store.Addr); field != nil && slices.Contains(names, field.Name()) {
				if _, version := model.NameOf(field); version != 0 {
					return store.Val
				}
			}
		}
	}
	return nil
}
