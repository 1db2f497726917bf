// Package schema holds what is known of a database's tables. What is not known is marked as open, and nothing is claimed of it.
package schema

import (
	"iter"
	"slices"
)

// A Schema is the relations of one database.
type Schema struct {
	Relations map[string][]*Relation // by name, one for each namespace
	Gone      map[string]Change      // the names that no relation has any more
	Types     map[string]Type        // enums and domains, by name
	Functions map[string]bool        // the names of the project's own
	Loose     map[string]bool        // names in DDL whose table is not known, so that any table may have such a column
	Partial   bool                   // it has relations whose names are not known
}

// New returns an empty schema.
func New() *Schema {
	return &Schema{Relations: map[string][]*Relation{}, Gone: map[string]Change{}, Types: map[string]Type{}, Functions: map[string]bool{}, Loose: map[string]bool{}}
}

// DefaultNamespace is that of a relation which is created with no other.
const DefaultNamespace = "public"

// Find returns the relation that a statement means by a name, or nil. The search_path of a
// connection is not known, so a name without a namespace must be that of one relation alone.
func (s *Schema) Find(namespace, name string) *Relation {
	named := s.Relations[name]
	if namespace == "" && len(named) == 1 {
		return named[0]
	}
	if i := slices.IndexFunc(named, func(r *Relation) bool { return r.Namespace == namespace }); i >= 0 {
		return named[i]
	}
	return nil
}

// All yields the relations, in no order.
func (s *Schema) All() iter.Seq[*Relation] {
	return func(yield func(*Relation) bool) {
		for _, named := range s.Relations {
			for _, relation := range named {
				if !yield(relation) {
					return
				}
			}
		}
	}
}

// A Relation is a table or a view.
type Relation struct {
	Namespace, Name string
	IsView          bool
	Columns         []*Column
	Gone            map[string]Change // the names that no column has any more
	Keys            []Key

	Open      bool // DDL that could not be replayed may have changed anything about it
	Triggered bool // a trigger or a rule may fill its columns
}

// Column returns the column with a name, or nil.
func (r *Relation) Column(name string) *Column {
	if i := slices.IndexFunc(r.Columns, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return r.Columns[i]
	}
	return nil
}

// IsUnique reports whether a column alone is a key.
func (r *Relation) IsUnique(c *Column) bool {
	return slices.ContainsFunc(r.Keys, func(k Key) bool { return len(k.Columns) == 1 && k.Columns[0] == c })
}

// A Column is one of a relation.
type Column struct {
	Name       string
	Type       Type
	NotNull    bool
	HasDefault bool // or is generated
	Reference  *Reference
}

// A Reference is a foreign key.
type Reference struct {
	Name     string
	To       *Relation // nil if that is not known
	SetsNull bool      // when the row that it refers to is deleted
	At       Place
}

// A Key is a unique index or constraint.
type Key struct {
	Name    string
	Columns []*Column // nil for an expression
	Partial bool
}

// A Place is a spot in a file.
type Place struct {
	File         string
	Line, Column int
}

// A Change is DDL that took a name away.
type Change struct {
	At Place
	To string // the new name; "" if it was dropped
}
