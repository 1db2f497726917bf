package resolve

import (
	"slices"

	"github.com/sqlc-dev/oliphant/ast"

	"github.com/pgxlint/pgxlint/internal/sql/schema"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Null is why a column may be NULL. The zero value gives no reason to think so.
type Null struct {
	Reason Reason
	Name   string       // of the aggregate, the joined table, or the stored column
	Table  string       // of that column
	At     schema.Place // of the foreign key
	// Filters are the columns of that table on which the statement chooses its rows.
	Filters []string
}

// A Reason is a way in which a column comes to be NULL. They are in the order of their certainty.
type Reason uint8

// The reasons.
const (
	Nullable  Reason = iota + 1 // it merely lacks NOT NULL
	KeyClears                   // its foreign key has ON DELETE SET NULL
	Unmatched                   // it is from the open side of an outer join
	OfNoRows                    // it is an aggregate with no GROUP BY
	Omitted                     // the INSERT that returns it leaves it out
)

func nullOf(relation *schema.Relation, c *schema.Column) Null {
	switch {
	case c.NotNull || relation.IsView:
		return Null{}
	case c.Reference != nil && c.Reference.SetsNull:
		return Null{Reason: KeyClears, Name: c.Name, Table: relation.Name, At: c.Reference.At}
	}
	return Null{Reason: Nullable, Name: c.Name, Table: relation.Name}
}

func either(a, b Null) Null {
	if a.Reason >= b.Reason {
		return a
	}
	return b
}

// withNull returns a source's column as a query reads it. Any condition on it is taken to rule NULL out, and so is a hole.
func (r *resolver) withNull(c Column) Column {
	switch s := c.source; {
	case s == nil:
	case r.statement.IsOpen() || slices.Contains(s.filtered, c.Name):
		c.Null = Null{}
	case s.optional && len(s.filtered) == 0:
		c.Null = Null{Reason: Unmatched, Name: s.name}
	case r.afford(len(c.Null.Filters) + len(s.filtered)):
		c.Null.Filters = slices.Concat(c.Null.Filters, s.filtered)
	}
	return c
}

// markOptional marks the open side of an outer join, if its condition is seen to be one that may fail.
func (r *resolver) markOptional(join *ast.JoinExpr, kept, optional scope, on *scope) {
	switch join.Jointype {
	case ast.JoinType_JOIN_LEFT:
	case ast.JoinType_JOIN_RIGHT:
		kept, optional = optional, kept
	default:
		return
	}
	var pairs [][2]Column
	for _, name := range syntax.Names(join.UsingClause) {
		pairs = append(pairs, [2]Column{first(kept.named(name)), first(optional.named(name))})
	}
	faults := len(r.Faults) // the condition's have been reported
	for _, condition := range conjuncts(join.Quals) {
		if op := condition.GetAExpr(); op.GetLexpr().GetColumnRef() != nil && op.GetRexpr().GetColumnRef() != nil {
			pair := [2]Column{r.columnRef(op.Lexpr.GetColumnRef(), on), r.columnRef(op.Rexpr.GetColumnRef(), on)}
			if slices.Contains(optional.sources, pair[0].source) {
				pair[0], pair[1] = pair[1], pair[0]
			}
			pairs = append(pairs, pair)
		}
	}
	r.Faults = r.Faults[:faults]
	if len(pairs) > 0 && !slices.ContainsFunc(pairs, mayAlwaysMatch) {
		for _, s := range optional.sources {
			s.optional = true
		}
	}
}

func first(columns []Column) Column {
	if len(columns) == 0 {
		return Column{}
	}
	return columns[0]
}

func conjuncts(condition *ast.Node) []*ast.Node {
	if and := condition.GetBoolExpr(); and.GetBoolop() == ast.BoolExprType_AND_EXPR {
		return and.Args
	}
	return []*ast.Node{condition}
}

// mayAlwaysMatch reports whether a column that is joined on is not known, or is a NOT NULL key to the other, declared or not.
func mayAlwaysMatch(pair [2]Column) bool {
	from, to := pair[0], pair[1]
	switch {
	case from.stored == nil || to.stored == nil || from.source.relation == nil || from.source.relation.IsView:
		return true
	case from.source.optional && len(from.source.filtered) == 0:
		return false
	case !from.stored.NotNull:
		return slices.Contains(from.source.filtered, from.Name)
	case from.stored.Reference != nil && from.stored.Reference.To == to.source.relation:
		return true
	}
	return to.stored.Reference == nil && !from.source.relation.IsUnique(from.stored) && to.source.relation != nil && to.source.relation.IsUnique(to.stored)
}
