package resolve

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A source is a table, a subquery or a function in FROM.
type source struct {
	Row

	name       string           // that qualifies its columns
	namespace  string           // that it is written with, if it has no alias
	relation   *schema.Relation // nil if it is none that the schema has
	at         int32
	isBare     bool     // it is a table with no alias
	isScalar   bool     // it is a function of one column, which any function can be called on as t.f
	mayBeEmpty bool     // it is a table of the user's; a function, a list of values or a catalogue most often has rows
	optional   bool     // it is on the open side of an outer join
	filtered   []string // its columns that a condition mentions
}

// A scope is what the expressions of one query can name.
type scope struct {
	Row // the columns that need no qualifier, as * gives them

	outer    *scope
	sources  []*source
	with     map[string]Row
	withHole bool // one of those may have any name

	filtering  bool // the expression at hand decides which rows are returned
	aggregates bool // it returns one row, even if it reads none
}

func newSource(name string, at int32, row Row, relation *schema.Relation) *source {
	s := &source{Row: Row{slices.Clone(row.Columns), row.Open}, name: name, relation: relation, at: at}
	for i := range s.Columns {
		s.Columns[i].source = s
	}
	return s
}

// plus returns the scope that also has another's sources.
func (s scope) plus(other scope) scope {
	s.sources, s.Row = slices.Concat(s.sources, other.sources), Row{slices.Concat(s.Columns, other.Columns), s.Open || other.Open}
	return s
}

func (s scope) size() int { return len(s.sources) + len(s.Columns) }

func (s *source) scope() scope { return scope{Row: s.Row, sources: []*source{s}} }

func (row Row) named(name string) (found []Column) {
	for _, c := range row.Columns {
		if c.Name == name {
			found = append(found, c)
		}
	}
	return found
}

// mayHaveAny reports whether the row may have a column of any name.
func (row Row) mayHaveAny() bool { return row.Open || len(row.named("")) > 0 }

func (row Row) names() (names []string) {
	for _, c := range row.Columns {
		names = append(names, c.Name)
	}
	return names
}

// systemColumns are those that every table has.
var systemColumns = []string{"ctid", "xmin", "xmax", "cmin", "cmax", "tableoid", "oid", "rowid", "crdb_internal_mvcc_timestamp", "crdb_region"}

func (r *resolver) columnRef(ref *ast.ColumnRef, in *scope) Column {
	_, name := syntax.Qualified(ref.Fields)
	var found Column
	switch {
	case syntax.IsHole(name) || r.touchesHole(ref.Location): // it may be a function's, a type's or a keyword
		return Column{}
	case len(ref.Fields) == 1 && name != "":
		found = r.unqualified(name, ref.Location, in)
	case len(ref.Fields) > 1:
		s := r.qualifier(ref, in)
		if s != nil && name != "" && r.afford(len(s.Columns)) && (s.named(name) != nil || !s.isScalar && !r.schema.Functions[name] && !slices.Contains(rowFunctions, name)) {
			found = r.columnOf(s, name, ref.Location)
		}
	}
	found.Name, found.isDefault = name, false
	if found.source != nil && in.filtering && r.afford(len(found.source.filtered)) && !slices.Contains(found.source.filtered, name) {
		found.source.filtered = append(found.source.filtered, name)
	}
	return found
}

// qualifier returns the source that all but the last part of a name stand for, or nil.
func (r *resolver) qualifier(ref *ast.ColumnRef, in *scope) *source {
	first, table := syntax.Qualified(ref.Fields[:len(ref.Fields)-1])
	switch {
	case r.hasHole(ref.Fields[:len(ref.Fields)-1]...):
		return nil
	case first == "":
		return r.source(table, ref.Location, in)
	}
	for s := in; s != nil && r.afford(len(s.sources)+1); s = s.outer {
		for _, candidate := range s.sources {
			if candidate.name == table && candidate.isBare && (candidate.namespace == first || candidate.namespace == "" && candidate.relation != nil && candidate.relation.Namespace == first) {
				return candidate
			}
			// The search_path may be another; and on tables that are not known this may be a path into a document, as Redshift has.
			if candidate.name == table && candidate.isBare || candidate.Open {
				return nil
			}
		}
	}
	if !r.statement.IsOpen() {
		r.fault(Mismatched, ref.Location, "no table here is called %s.%s; the field of a column is written (table.column).field", first, table)
	}
	return nil
}

func (r *resolver) unqualified(name string, at int32, in *scope) Column {
	var sources []*source
	for s := in; s != nil; s = s.outer {
		if !r.afford(s.size() + 1) {
			return Column{}
		}
		switch found := s.named(name); {
		case len(found) > 0:
			return r.only(found, at)
		case s.mayHaveAny() || slices.ContainsFunc(s.sources, func(s *source) bool { return s.name == name || syntax.IsHole(s.name) }): // its whole row
			return Column{}
		}
		sources = append(sources, s.sources...)
	}
	r.lacks(name, at, sources...)
	return Column{}
}

// only returns the column that a name means, of those that have it.
func (r *resolver) only(found []Column, at int32) Column {
	if len(found) == 1 {
		return found[0]
	}
	switch a, b := found[0].source, found[1].source; {
	case a.mayHaveAny() || b.mayHaveAny():
	case a == b:
		r.fault(Mismatched, at, "column %q is ambiguous: %s has it twice", found[0].Name, a.name)
	default:
		r.fault(Mismatched, at, "column %q is ambiguous: both %s and %s have it", found[0].Name, a.name, b.name)
	}
	return Column{}
}

func (r *resolver) columnOf(s *source, name string, at int32) Column {
	if !r.afford(len(s.Columns)) {
		return Column{}
	}
	if found := s.named(name); len(found) > 0 {
		return r.only(found, at)
	}
	if !s.mayHaveAny() {
		r.lacks(name, at, s)
	}
	return Column{source: s}
}

// source returns the one that a qualifier names, or nil.
func (r *resolver) source(name string, at int32, in *scope) *source {
	var names []string
	for s := in; s != nil && r.afford(len(s.sources)+1); s = s.outer {
		for _, candidate := range s.sources {
			if candidate.name == name {
				return candidate
			}
			names = append(names, candidate.name)
		}
	}
	if !r.statement.IsOpen() && !slices.ContainsFunc(names, func(name string) bool { return name == "" || syntax.IsHole(name) }) {
		r.fault(Malformed, at, "no table here is called %q%s", name, r.suggestion(name, names))
	}
	return nil
}
