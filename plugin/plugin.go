// Package plugin registers pgxlint as a module plugin of golangci-lint.
package plugin

import (
	"errors"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
)

func init() { register.Plugin("pgxlint", newLinter) }

type linter struct{ settings analyzers.Settings }

func newLinter(block any) (register.LinterPlugin, error) {
	const origin = "linters.settings.custom.pgxlint.settings"
	settings, err := config.FromValue(origin, block)
	if err == nil && len(settings.Tags) > 0 {
		err = errors.New(origin + ": golangci-lint loads the packages, so move tags to run.build-tags")
	}
	return linter{settings}, err
}

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return analyzers.New(l.settings, analyzers.Host{ObeysNolint: true, RepeatsRelated: true})
}

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
