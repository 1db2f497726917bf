package repair_test

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/driver/repair"
)

func TestSource(t *testing.T) {
	const before, after = "package p\n\nfunc a() { work() }\n\n", "\n\n//pgxlint:ignore txleak kept\nfunc c() { work() }\n"
	for name, test := range map[string]struct{ broken, want string }{
		"dangling selector":   {"func b() {\n\ttx.\n}", "a b() c"},
		"brace too few":       {"func b() {\n\tif ok {\n}", "a b() c"},
		"brace too many":      {"func b() {\n\twork() }\n\twork()\n}", "a b() c"},
		"open call":           {"func (s *S) b(f func()) error {\n\twork(1,\n}", "a b() c"},
		"open string":         {"func b() {\n\twork(\"x)\n}", "a b() c"},
		"no room for a body":  {"func b() {", "a c"},
		"half a signature":    {"func b(ctx context.", "a c"},
		"half a type":         {"type T struct {\n\tx,", "a c"},
		"code in a comment":   {"/*\nfunc old() { work() }\n*/\nfunc b() {\n\tx :=\n}", "a b() c"},
		"code in a string":    {"func b() {\n\tx := `\nfunc text() {}\n` +\n}", "a b() c"},
		"two faults in a row": {"func b() {\n\t(\n}\nfunc d() {\n\t)\n}", "a b() d() c"},
	} {
		t.Run(name, func(t *testing.T) {
			src := before + test.broken + after
			repaired, blanked := repair.Source([]byte(src))
			if len(repaired) != len(src) || !bytes.HasPrefix(repaired, []byte(before)) || !bytes.HasSuffix(repaired, []byte(after)) {
				t.Fatalf("the sound parts have changed:\n%s", repaired)
			}
			if got := functions(t, repaired, blanked); got != test.want || len(blanked) == 0 {
				t.Errorf("got %q with %d parts blanked, want %q", got, len(blanked), test.want)
			}
		})
	}
}

// functions lists a file's functions, with () after those whose bodies were blanked.
func functions(t *testing.T, src []byte, blanked []int) string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			if names = append(names, fn.Name.Name); slices.Contains(blanked, int(fn.Body.Lbrace-file.FileStart)) {
				names[len(names)-1] += "()"
			}
		}
	}
	return strings.Join(names, " ")
}

func TestWithoutAPackageClause(t *testing.T) {
	for _, src := range []string{"", "library lib\n", "func f() {}\n", "package\n\nfunc f() {}\n"} {
		if repaired, _ := repair.Source([]byte(src)); repaired != nil {
			t.Errorf("%q became %q", src, repaired)
		}
	}
}

// A file that is being typed ends anywhere.
func TestEveryPrefix(t *testing.T) {
	src, err := os.ReadFile("repair.go")
	if err != nil {
		t.Fatal(err)
	}
	for end := bytes.Index(src, []byte("\nimport")); end < len(src); end += 7 {
		if repaired, _ := repair.Source(src[:end]); len(repaired) != end {
			t.Fatalf("no repair of a file that ends in %q", src[end-40:end])
		}
	}
}
