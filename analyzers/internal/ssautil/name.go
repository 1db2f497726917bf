package ssautil

import "go/types"

// QualifiedName names a package-level type in a way that holds in every package.
func QualifiedName(name *types.TypeName) string { return name.Pkg().Path() + "." + name.Name() }
