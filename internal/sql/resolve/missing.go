package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/nearest"
	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// lacks records that none of some sources has a column.
func (r *resolver) lacks(name string, at int32, sources ...*source) {
	if slices.Contains(systemColumns, name) || len(sources) == 0 && r.statement.IsOpen() {
		return
	}
	var columns, owners []string
	fault := Fault{Kind: Malformed, At: int(at), Name: name}
	for _, s := range sources {
		columns = append(columns, s.names()...)
		if s.relation == nil {
			fault.Kind, owners = max(fault.Kind, Mismatched), append(owners, s.name)
			continue
		}
		if change, ok := s.relation.Gone[name]; ok {
			r.missing(Mismatched, at, name, change, "column %q of %s %s", name, s.relation.Name, fate(change))
			return
		}
		fault.Kind, fault.Table, owners = Lacking, cmp.Or(fault.Table, s.relation.Name), append(owners, s.relation.Name)
	}
	switch owners = slices.Compact(owners); len(owners) {
	case 0:
		fault.Message = fmt.Sprintf("there is no column %q here", name)
	case 1:
		fault.Message = fmt.Sprintf("%s has no column %q", owners[0], name)
	default:
		fault.Message = fmt.Sprintf("none of %s has a column %q", strings.Join(owners, ", "), name)
	}
	fault.Message += r.suggestion(name, columns)
	r.Faults = append(r.Faults, fault)
}

func (r *resolver) missing(kind Kind, at int32, name string, cause schema.Change, format string, args ...any) {
	r.Faults = append(r.Faults, Fault{Kind: kind, At: int(at), Message: fmt.Sprintf(format, args...), Name: name, Cause: cause})
}

func fate(change schema.Change) string {
	if change.To == "" {
		return "was dropped by a migration"
	}
	return fmt.Sprintf("was renamed to %q by a migration", change.To)
}

func (r *resolver) suggestion(name string, known []string) string {
	if !r.afford(comparePrice * len(known)) {
		return ""
	}
	if near := nearest.Word(name, known); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// relation returns the one that a statement names, or nil. An unknown name is most often that
// of a temporary table or of another's, so it is a fault only if it was known or nearly is.
func (r *resolver) relation(name *ast.RangeVar) *schema.Relation {
	if relation := r.schema.Find(name.Schemaname, name.Relname); relation != nil {
		r.Known = append(r.Known, name.Relname)
		return relation
	}
	if isSystems(name) {
		return nil
	}
	r.Unknown = append(r.Unknown, name.Relname)
	if len(r.schema.Relations[name.Relname]) > 0 || r.statement.OpenFrom <= int(name.Location) || syntax.IsHole(name.Relname) ||
		name.Schemaname != "" && name.Schemaname != schema.DefaultNamespace {
		return nil
	}
	if change, ok := r.schema.Gone[name.Relname]; ok {
		r.missing(UnknownTable, name.Location, name.Relname, change, "table %q %s", name.Relname, fate(change))
	} else if !r.afford(comparePrice * len(r.schema.Relations)) {
		return nil
	} else if near := nearest.Slip(name.Relname, slices.Sorted(maps.Keys(r.schema.Relations))); near != "" && !isMadeFrom(name.Relname, near) {
		r.missing(UnknownTable, name.Location, name.Relname, change, "there is no table %q; did you mean %q?", name.Relname, near)
	}
	return nil
}

// isMadeFrom reports whether a name is another with a part added, as for a temporary copy.
func isMadeFrom(name, other string) bool {
	return strings.HasPrefix(name, other+"_") || strings.HasSuffix(name, "_"+other)
}

// isSystems reports whether a relation is one of PostgreSQL's catalogues.
func isSystems(name *ast.RangeVar) bool {
	return strings.HasPrefix(name.Relname, "pg_") || name.Schemaname == "pg_catalog" || name.Schemaname == "information_schema"
}
