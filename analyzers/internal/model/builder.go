package model

import (
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

const squirrel = "github.com/Masterminds/squirrel"

// builders are the types that build one sort of statement, with the command that it starts with.
var builders = map[Name]string{
	{squirrel, "SelectBuilder"}: "SELECT",
	{squirrel, "InsertBuilder"}: "INSERT",
	{squirrel, "UpdateBuilder"}: "UPDATE",
	{squirrel, "DeleteBuilder"}: "DELETE",
}

// renderers are the methods that return a builder's text first.
var renderers = []string{"ToSql", "MustSql"}

// CommandOf returns the command of the statements that a value of type t builds, or "".
func CommandOf(t types.Type) string {
	name := ssautil.TypeName(t)
	if name == nil || name.Pkg() == nil {
		return ""
	}
	return builders[Name{name.Pkg().Path(), name.Name()}]
}

// Renders reports whether fn returns the text of its receiver, if that is a builder.
func Renders(fn *types.Func) bool {
	return fn != nil && fn.Signature().Recv() != nil && slices.Contains(renderers, fn.Name())
}

// A Clause is the part of a statement that a builder's method adds to.
type Clause uint8

// The clauses.
const (
	NoText Clause = iota + 1 // what it adds is always well formed and names nothing
	Format                   // how markers are written
	Prefix
	Target // the table of an INSERT, UPDATE or DELETE
	Column
	From
	Join
	Values
	Assignment
	Condition
	Grouping
	Order
	Suffix
)

// A BuilderStep is what one of a builder's methods does. The zero value is not known.
type BuilderStep struct {
	Clause  Clause
	Command string // that it starts
	Keyword string // that it writes before its argument
}

var builderSteps = map[string]BuilderStep{
	"Select": {Clause: Column, Command: "SELECT"}, "Insert": {Clause: Target, Command: "INSERT"},
	"Update": {Clause: Target, Command: "UPDATE"}, "Delete": {Clause: Target, Command: "DELETE"},
	"Into": {Clause: Target}, "Table": {Clause: Target}, "From": {Clause: From}, "Columns": {Clause: Column}, "Column": {Clause: Column},
	"Join": {Clause: Join, Keyword: "JOIN "}, "InnerJoin": {Clause: Join, Keyword: "JOIN "}, "LeftJoin": {Clause: Join, Keyword: "LEFT JOIN "},
	"RightJoin": {Clause: Join, Keyword: "RIGHT JOIN "}, "CrossJoin": {Clause: Join, Keyword: "CROSS JOIN "}, "JoinClause": {Clause: Join},
	"Values": {Clause: Values}, "Set": {Clause: Assignment}, "SetMap": {Clause: Assignment}, "Where": {Clause: Condition}, "GroupBy": {Clause: Grouping},
	"OrderBy": {Clause: Order}, "OrderByClause": {Clause: Order}, "Prefix": {Clause: Prefix}, "Suffix": {Clause: Suffix},
	"PlaceholderFormat": {Clause: Format}, "Limit": {Clause: NoText}, "Offset": {Clause: NoText}, "Distinct": {Clause: NoText}, "RunWith": {Clause: NoText},
}

// IsBuilder reports whether t builds statements, or starts the builders that do.
func IsBuilder(t types.Type) bool { return CommandOf(t) != "" || IsBuilderRoot(t) }

// IsBuilderRoot reports whether t starts builders, and has no command of its own.
func IsBuilderRoot(t types.Type) bool { return ssautil.IsType(t, squirrel, "StatementBuilderType") }

// BuilderStepOf returns what a function does to a builder, and whether it is one of the builder's library.
func BuilderStepOf(fn *types.Func) (BuilderStep, bool) {
	if fn == nil || fn.Pkg() == nil || fn.Pkg().Path() != squirrel {
		return BuilderStep{}, false
	}
	step, recv := builderSteps[fn.Name()], fn.Signature().Recv()
	if step.Command != "" && recv != nil && !IsBuilderRoot(recv.Type()) { // INSERT … SELECT
		return BuilderStep{}, true
	}
	return step, true
}

// IsExpression reports whether fn is squirrel's for SQL with arguments.
func IsExpression(fn *types.Func) bool {
	return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == squirrel && fn.Name() == "Expr"
}
