package glob_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/glob"
)

var (
	chosenPatterns = []string{
		"[!a]", "[^a]", "[[:digit:]]", "[![:alpha:]b]*", "mock*/", "a/**", "*/**", "a/**/", "**/", "**", "/**", "/*", "*/", "a/***/b", "a**b",
		"a  ", `a\ `, `a\  `, "a/ ", " a", `\#a`, `\!a`, `\[a\]`, `/\[a]`, `/a\*`, `**/\?`, "[]]", "[!]]", "[a-]", "[-a]", `[a\-c]`, "[a-c-e]",
		"[[:digit:]-a]", "[[:a]", "[[]a]", "{a,b}", "a.go", "A",
	}
	pieces = []string{"a", "b", "1", "*", "?", "[", "]", "!", "-", "[a-c]", "[!a]", "[[:digit:]]", "[[:punct:]]", "/", "/", "/**/", "/**", " ", ".go"}
	names  = []string{"a", "b", "1", "A", "d", "ab", "a.go", "axgo", "mock", "mock_a.go", "a ", " a", "#a", "!a", "[a]", "a*", "?", "]", "-", "{a,b}"}
)

// randomPatterns leaves out what Parse refuses, and what means more to it than to git.
// A run of stars after other text is left out too: versions of git differ on it.
func randomPatterns(count int) (patterns []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for len(patterns) < count {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		pattern := text.String()
		if _, err := glob.Parse(pattern); err == nil && !strings.Contains(pattern, "//") && !strings.Contains(strings.ReplaceAll(pattern, "/**", "/"), "**") {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

func TestAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("no git")
	}
	var files []string
	for _, name := range names {
		files = append(files, name, name+"/b", "a/"+name, "b/"+name+"/a", "a/1/"+name)
	}
	patterns := append(randomPatterns(1000), chosenPatterns...)
	ignored := ignoredByGit(t, patterns, files)
	for i, text := range patterns {
		pattern, err := glob.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			if want := ignored[fmt.Sprintf("%d/%s", i, file)]; pattern.Covers(file) != want {
				t.Errorf("%q covers %q: git says %t", text, file, want)
				break
			}
		}
	}
}

// ignoredByGit gives each pattern a directory, named by its index. A path that is not on disk is a file to git.
func ignoredByGit(t *testing.T, patterns, files []string) map[string]bool {
	t.Helper()
	root := t.TempDir()
	git := func(input string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "core.ignoreCase=false"}, args...)...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = root, strings.NewReader(input), t.Output()
		cmd.Env = []string{"HOME=" + root, "GIT_CONFIG_NOSYSTEM=1"}
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	git("", "init", "--quiet")
	var paths strings.Builder
	for i, pattern := range patterns {
		dir := filepath.Join(root, strconv.Itoa(i))
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(pattern+"\n"), 0o600)); err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			fmt.Fprintf(&paths, "%d/%s\x00", i, file)
		}
	}
	ignored := map[string]bool{}
	for path := range strings.SplitSeq(git(paths.String(), "check-ignore", "--stdin", "-z", "--no-index"), "\x00") {
		ignored[path] = true
	}
	return ignored
}
