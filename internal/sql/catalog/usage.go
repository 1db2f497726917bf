package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Usage is what all the statements of a module show, together. It names one by its index. It is safe for concurrent use.
type Usage struct {
	statements []used

	// Staleness and Dialect read every statement, once.
	Staleness func() Staleness
	Dialect   func() sqltext.Dialect
}

type used struct {
	folded  func() string
	results func() []*resolve.Result
}

// Staleness says that a schema is behind its code. It is zero if none is.
type Staleness struct {
	Tables     []string // that lack columns, sorted
	Columns    []string // that they lack, as table.column, sorted
	Statements int      // that name those
}

// minStale is how many statements are too many to have been written on columns that never were.
const minStale = 5

// Usage resolves no statement until that is needed.
func (c *Catalog) Usage(statements []syntax.Template) *Usage {
	u := new(Usage)
	for _, template := range statements {
		u.statements = append(u.statements, used{
			folded:  sync.OnceValue(func() string { return strings.ToLower(string(template)) }),
			results: sync.OnceValue(func() []*resolve.Result { return c.Resolve(syntax.Read(template)) }),
		})
	}
	u.Staleness = sync.OnceValue(u.findStaleness)
	u.Dialect = sync.OnceValue(func() sqltext.Dialect {
		for _, template := range statements {
			if dialect := sqltext.DialectOf(string(template)); dialect.SpeaksToPgx() {
				return dialect
			}
		}
		return c.Dialect()
	})
	return u
}

func (u *Usage) findStaleness() (stale Staleness) {
	tables, columns := map[string]bool{}, map[string]bool{}
	for _, s := range u.statements {
		lacks := false
		for _, fault := range s.results()[0].Faults {
			if fault.Kind == resolve.Lacking {
				tables[fault.Table], columns[fault.Table+"."+fault.Name], lacks = true, true, true
			}
		}
		if lacks {
			stale.Statements++
		}
	}
	if stale.Statements < minStale {
		return Staleness{}
	}
	stale.Tables, stale.Columns = slices.Sorted(maps.Keys(tables)), slices.Sorted(maps.Keys(columns))
	return stale
}

// NullWrite returns a statement that leaves a nullable column NULL, or -1. There is none if a query's rows are
// chosen on a column that is written together with it, as a state is with its time.
func (u *Usage) NullWrite(null resolve.Null) (statement int, write resolve.Write) {
	statement, table := -1, strings.ToLower(null.Table)
	for i, s := range u.statements {
		if text := s.folded(); !strings.Contains(text, table) || !strings.Contains(text, "insert") && !strings.Contains(text, "update") && !strings.Contains(text, "copy") {
			continue
		}
		for _, w := range s.results()[0].Writes {
			if w.Table != null.Table {
				continue
			}
			together := w.Constant
			if !w.IsInsert {
				together = w.Set
			}
			if slices.Contains(w.Set, null.Name) && slices.ContainsFunc(null.Filters, func(filter string) bool { return slices.Contains(together, filter) }) {
				return -1, resolve.Write{}
			}
			if statement < 0 && slices.Contains(w.Null, null.Name) {
				statement, write = i, w
			}
		}
	}
	return statement, write
}
