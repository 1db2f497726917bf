package ssautil

import (
	"go/types"
	"strings"
)

// QualifiedName names a package-level type in a way that holds in every package.
func QualifiedName(name *types.TypeName) string { return name.Pkg().Path() + "." + name.Name() }

// BareName returns the last part of a function's full name.
func BareName(full string) string { return full[strings.LastIndex(full, ".")+1:] }
