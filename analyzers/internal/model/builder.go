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
