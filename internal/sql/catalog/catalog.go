// Package catalog holds all the schemas of a module, and judges statements by them.
// Which one a statement runs on is not known, so it passes if any that has one of its tables accepts it.
package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/pgxlint/pgxlint/internal/nearest"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/replay"
	"github.com/pgxlint/pgxlint/internal/sql/resolve"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Catalog is never changed once it is made. The zero value has no schema.
type Catalog struct {
	Databases []Database
}

// A Database is a schema with what it was made from.
type Database struct {
	migration.Source
	*schema.Schema // empty if the source is refused

	Skips []replay.Skip
}

// New replays each source. One that makes no relation is left out, unless something in it is to be told.
func New(sources []migration.Source) *Catalog {
	databases := make([]Database, len(sources))
	var replaying sync.WaitGroup
	for i, source := range sources {
		if databases[i] = (Database{Source: source, Schema: schema.New()}); source.Refusal == "" {
			replaying.Go(func() { databases[i].replay() })
		}
	}
	replaying.Wait()
	return &Catalog{slices.DeleteFunc(databases, func(d Database) bool { return len(d.Relations)+len(d.Skips)+len(d.Loose) == 0 && d.Refusal == "" })}
}

// replay must not end a host such as gopls.
func (d *Database) replay() {
	defer func() {
		if cause := recover(); cause != nil {
			d.Refusal = fmt.Sprint("pgxlint failed on it: ", cause)
		}
	}()
	d.Schema, d.Skips = replay.Run(d.Scripts)
}

// Dialect returns the other dialect that some schema is written in, if pgx reaches that.
func (c *Catalog) Dialect() sqltext.Dialect {
	for _, d := range c.Databases {
		if d.Dialect != "" {
			return d.Dialect
		}
	}
	return ""
}

// Resolve returns what a statement means under each schema that accepts it; or else under the one that knows it best.
func (c *Catalog) Resolve(statement *syntax.Statement) []*resolve.Result {
	var knowing []*resolve.Result
	var unknowing *resolve.Result
	for _, d := range c.Databases {
		switch result := resolve.Statement(statement, d.Schema); {
		case len(result.Known) > 0:
			d.markSlips(result)
			knowing = append(knowing, result)
		case unknowing == nil || len(unknowing.Faults) == 0:
			unknowing = result
		}
	}
	if len(c.Databases) == 0 {
		unknowing = resolve.Statement(statement, schema.New())
	}
	if knowing == nil {
		knowing = append(knowing, unknowing)
	}
	for _, result := range knowing {
		result.Faults = slices.DeleteFunc(result.Faults, c.isExplainedElsewhere)
	}
	if accepting := slices.DeleteFunc(slices.Clone(knowing), func(r *resolve.Result) bool { return len(r.Faults) > 0 }); len(accepting) > 0 {
		return accepting
	}
	return []*resolve.Result{slices.MaxFunc(knowing, func(a, b *resolve.Result) int { return cmp.Or(len(a.Known)-len(b.Known), len(b.Faults)-len(a.Faults)) })}
}

// markSlips tells the typos from the columns that a migration may be missing for.
func (d *Database) markSlips(result *resolve.Result) {
	for i, fault := range result.Faults {
		if fault.Kind != resolve.Lacking {
			continue
		}
		var columns []string
		for _, table := range result.Known {
			for _, relation := range d.Relations[table] {
				for _, c := range relation.Columns {
					columns = append(columns, c.Name)
				}
			}
		}
		if nearest.Slip(fault.Name, columns) != "" {
			result.Faults[i].Kind = resolve.Mismatched
		}
	}
}

// IsSlip reports whether a fault of [Catalog.Resolve] is a column that is one slip from a known one.
func IsSlip(fault resolve.Fault) bool { return fault.Kind == resolve.Mismatched && fault.Table != "" }

// isExplainedElsewhere reports whether another source makes the name that a fault is about.
func (c *Catalog) isExplainedElsewhere(fault resolve.Fault) bool {
	return fault.Name != "" && slices.ContainsFunc(c.Databases, func(d Database) bool {
		return d.Loose[fault.Name] || fault.Kind == resolve.UnknownTable && (d.Relations[fault.Name] != nil || d.Partial && fault.Cause == schema.Change{})
	})
}
