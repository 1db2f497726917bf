package driver

import (
	"errors"
	"go/ast"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/secrets"
)

// Secrets returns where the passwords are in the files as they were analysed.
func (r *Result) Secrets() (secrets.Places, error) {
	if r.untraced {
		return nil, errors.New("the run did not look for passwords, so no source can be shown")
	}
	return secrets.Find(r.flows)
}

func (r *run) traceText(u *unit, c *checked) (secrets.Graph, error) {
	files := c.files
	if r.plainOf(u) != nil { // the flow of that serves both
		files = slices.DeleteFunc(slices.Clone(files), func(file *ast.File) bool {
			return !strings.HasSuffix(r.fset.File(file.Pos()).Name(), "_test.go")
		})
	}
	if len(files) == 0 || r.untraced {
		return nil, nil
	}
	traced := func(path string) bool {
		dependency := r.dependency(u, path)
		return path == u.Path || dependency != nil && dependency.analysed()
	}
	return secrets.Trace(secrets.Package{
		Types: c.types, Fset: r.fset, Files: files, Info: c.info, Traced: traced, IllTyped: c.illTyped(), Unparsed: c.unparsed,
	})
}
