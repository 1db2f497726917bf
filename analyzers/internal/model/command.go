package model

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// commands are the parameters of the functions that a framework runs in the place of main.
var commands = [][]Name{
	{{"testing", "M"}},
	{{"github.com/spf13/cobra", "Command"}, {}},
	{{"github.com/urfave/cli", "Context"}},
	{{"context", "Context"}, {"github.com/urfave/cli", "Command"}},
}

// IsCommand reports whether fn has the shape of a command-line framework's action, or of TestMain.
func IsCommand(fn *ssa.Function) bool {
	var params []Name
	for param := range fn.Signature.Params().Variables() {
		var name Name
		if named := ssautil.TypeName(param.Type()); named != nil && named.Pkg() != nil {
			name = Name{withoutMajor(named.Pkg().Path()), named.Name()}
		}
		params = append(params, name)
	}
	results := fn.Signature.Results()
	return (results.Len() == 0 || ssautil.ErrorIndex(fn.Signature) == 0) &&
		slices.ContainsFunc(commands, func(command []Name) bool { return slices.Equal(command, params) })
}
