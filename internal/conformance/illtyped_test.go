package conformance

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// Findings may move when a function is not read, as one that is made once for its cause does.
// But a finding of a rule that has none in the package while it is whole is one that the unread part refutes.
func TestBreakingFunctionsSpoilsNoCleanPackage(t *testing.T) {
	module := scratch.New(t)
	names := slices.DeleteFunc(copyTestdata(t, module, "."), func(name string) bool { return path.Ext(name) != ".go" })
	whole, faulted := module.Run(allRules).Findings, map[[2]string]bool{}
	for _, f := range whole {
		faulted[[2]string{filepath.Dir(f.Span.File), f.Rule}] = true
	}

	faults := []string{"undeclared();", "var _ int = nil;", "x := ;"}
	for _, name := range names {
		source := module.Read(name)
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range slices.Backward(file.Decls) {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				// By its name, so that new cases leave the choice of the others as it is.
				if pick := int(sha256.Sum256(fmt.Append(nil, *seed, name, fn.Name))[0]) % (4 * len(faults)); pick < len(faults) {
					inside := fn.Body.Lbrace - file.FileStart + 1
					source = source[:inside] + faults[pick] + source[inside:]
				}
			}
		}
		module.Write(name, source)
	}
	broken := module.Run(allRules)
	for _, f := range broken.Findings {
		if !faulted[[2]string{filepath.Dir(f.Span.File), f.Rule}] {
			t.Errorf("%s:%d: %s (%s)", f.Span.File, f.Span.Start.Line, f.Message, f.Rule)
		}
	}
	if len(broken.Findings) < len(whole)/2 || len(broken.IllTyped) == 0 {
		t.Errorf("%d findings are left of %d, with %d functions skipped", len(broken.Findings), len(whole), len(broken.IllTyped))
	}
}
