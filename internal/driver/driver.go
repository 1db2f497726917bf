// Package driver loads packages and runs analyzers on them.
package driver

import (
	"crypto/sha256"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/finding"
)

// Config says what to analyse, and with what.
type Config struct {
	Dir       string // where the patterns are resolved
	Patterns  []string
	Tests     bool
	Tags      string
	Overlay   map[string][]byte // contents that replace files on disk, by absolute path
	Analyzers []*analysis.Analyzer
	Salt      string                // whatever, beyond their names, makes the analyzers report differently
	Progress  func(done, total int) // may be nil; called from any goroutine
}

// Result is the outcome of a run.
type Result struct {
	Findings []finding.Finding // sorted by place, each once
	Problems []Problem         // sorted; any makes the run incomplete
	// Sums holds the content that each file with a finding had when it was analysed.
	Sums map[string][sha256.Size]byte
}

// A Problem is a package or a function that was not analysed.
type Problem struct {
	Where string // an import path, or file:line
	Cause string
}
