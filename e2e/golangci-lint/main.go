// Golangci-lint is the real golangci-lint with the plugin inside: what
// `golangci-lint custom` builds, without a clone of its repository.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/pgxlint/pgxlint/plugin"
)

func main() {
	// With no version, golangci-lint keys its cache on the binary, and so on the rules.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
