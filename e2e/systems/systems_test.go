// Package systems_test covers the systems that have a release, and on which no test runs.
package systems_test

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Checking the types from source finds what compiling would, in a fraction of the time.
func TestCodeSuitsOtherSystems(t *testing.T) {
	for _, target := range [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}} {
		for _, module := range []string{"../..", "../../tools"} {
			loaded, err := packages.Load(&packages.Config{
				Mode: packages.LoadAllSyntax, Dir: module, Env: append(os.Environ(), append(target, "CGO_ENABLED=0")...),
			}, "./...")
			if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
				t.Errorf("%s does not build with %s: %v", module, target, err)
			}
		}
	}
}
