package fix_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/fix"
)

// patched returns what git makes of a file with the patch for a change, in which "s3cret" is a password.
func patched(t *testing.T, before, after string) (content string, withheld []int) {
	t.Helper()
	mask := func(code string) []byte { return []byte(strings.ReplaceAll(code, "s3cret", "******")) }
	patch, withheld := fix.Change{Before: []byte(before), After: []byte(after)}.Diff("p.go", mask(before), mask(after))
	if strings.Contains(patch, "s3cret") || strings.Contains(patch, "*") {
		t.Fatalf("the patch shows a password:\n%s", patch)
	}
	if patch == "" {
		return before, withheld
	}
	git := exec.CommandContext(t.Context(), "git", "apply")
	git.Dir, git.Stdin = t.TempDir(), strings.NewReader(patch)
	path := filepath.Join(git.Dir, "p.go")
	write(t, path, before)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v: %s\n%s\n%s", err, out, before, patch)
	}
	result, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(result), withheld
}

func TestPatchLeavesOutWhatWouldShowAPassword(t *testing.T) {
	file := func(imports, f, g string) string {
		return fmt.Sprintf("package p\n\n%sfunc f() {\n\t%s\n}\n\nfunc g() {\n\t%s\n}\n", imports, f, g)
	}
	const io, secret = "import \"io\"\n\n", "use(`s3cret`)"
	for name, test := range map[string]struct {
		before, after, want string
		withheld            []int
	}{
		"above a change":     {file("", secret+"\n\ta()", "a()"), file("", secret+"\n\tb()", "b()"), file("", secret+"\n\tb()", "b()"), nil},
		"below a change":     {file("", "a()\n\t"+secret, "a()"), file("", "b()\n\t"+secret, "b()"), file("", "a()\n\t"+secret, "b()"), []int{4}},
		"only after the fix": {file("", "a()", "a()"), file("", secret, "b()"), file("", "a()", "b()"), []int{4}},
		"with the rest of its function": {
			file("", "a()\n\tc()\n\t"+secret, "a()"), file("", "b()\n\tc()", "b()"), file("", "a()\n\tc()\n\t"+secret, "b()"), []int{4, 6},
		},
		"with its new import": {file("", secret, "a()"), file(io, "io.Pipe()", "b()"), file("", secret, "b()"), []int{3, 4}},
		"with all, for an import that goes": {
			file(io, "io.Pipe(`s3cret`)", "a()"), file("", "b()", "b()"), file(io, "io.Pipe(`s3cret`)", "a()"), []int{3, 6, 10},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, withheld := patched(t, test.before, test.after); got != test.want || !slices.Equal(withheld, test.withheld) {
				t.Errorf("lines %v are withheld, and git gives:\n%s", withheld, got)
			}
		})
	}
}

// Lines repeat, so that git could put a hunk with little context in the wrong place.
func TestPatchAppliesWhateverItsContext(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	shown := 0
	for range 200 {
		var before, after bytes.Buffer
		for range 1 + random.IntN(20) {
			line := []string{"a\n", "a\n", "a\n", "b\r\n", "\n", "s3cret\n"}[random.IntN(6)]
			before.WriteString(line)
			after.WriteString([]string{"", "c\n", "a\n" + line, line}[min(random.IntN(20), 3)])
		}
		end := []string{"", "no newline"}[random.IntN(2)]
		got, withheld := patched(t, before.String()+end, after.String()+end)
		if len(withheld) == 0 && got != after.String()+end {
			t.Fatalf("git made %q of %q, want %q", got, before.String()+end, after.String()+end)
		}
		if got != before.String()+end {
			shown++
		}
	}
	if shown < 50 {
		t.Errorf("only %d patches were shown", shown)
	}
}
