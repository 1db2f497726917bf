package conformance

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pgxlint/pgxlint/internal/scratch"
)

// Each program is a module of its own, since what is wired in a module decides what the rules say.
func TestCorrectWiringIsNotReported(t *testing.T) {
	start, err := os.ReadFile("testdata/start.go.txt")
	programs, _ := filepath.Glob("testdata/correct/*.txtar")
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, program := range programs {
		t.Run(strings.TrimSuffix(filepath.Base(program), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(program)
			if err != nil {
				t.Fatal(err)
			}
			module := scratch.New(t)
			for _, file := range archive.Files {
				module.Write(file.Name, string(file.Data))
				if source := string(file.Data); strings.Contains(source, "package main") && !strings.Contains(source, "func main(") {
					module.Write(path.Join(path.Dir(file.Name), "start.go"), string(start))
				}
			}
			expectNoFindings(t, module)
		})
	}
}
