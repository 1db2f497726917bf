// Package plugin registers pgxlint as a module plugin of golangci-lint.
package plugin

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/hostview"
	"github.com/pgxlint/pgxlint/internal/project"
)

func init() { register.Plugin("pgxlint", newLinter) }

type linter struct{ block *analyzers.Settings } // nil if it is empty

func newLinter(block any) (register.LinterPlugin, error) {
	const origin = "linters.settings.custom.pgxlint.settings"
	settings, err := config.FromValue(origin, block)
	if err == nil && len(settings.Tags) > 0 {
		err = errors.New(origin + ": golangci-lint loads the packages, so move tags to run.build-tags")
	}
	if empty, _ := config.FromValue(origin, nil); reflect.DeepEqual(settings, empty) {
		return linter{}, err
	}
	return linter{&settings}, err
}

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	modules, err := l.settingsOfModules(dir)
	if err != nil {
		return nil, errors.New(analyzers.Redact(err.Error()))
	}
	hostview.Prepare()
	tracker := hostview.NewTracker(answersFile(project.Root(dir)), &hostview.Finder{Tags: buildTags, Libraries: modules.librariesOf, Read: hostview.Read})
	all, err := analyzers.NewPerModule(modules, analyzers.Host{ObeysNolint: true, RepeatsRelated: true, FailsOnAny: true, Module: tracker.Module})
	if err != nil {
		return nil, err
	}
	// golangci-lint's cache knows of no file of ours. It keys issues on the names of all analyzers, and facts on that of their own.
	renameFactual(all, modules.factsDigest(), map[*analysis.Analyzer]bool{})
	return append(all, hostview.Marker(tracker.Stamp()+modules.digest())), nil
}

// renameFactual ends the name of each analyzer that has facts with a suffix, at any depth.
func renameFactual(all []*analysis.Analyzer, suffix string, seen map[*analysis.Analyzer]bool) {
	for _, a := range all {
		if seen[a] {
			continue
		}
		if seen[a] = true; len(a.FactTypes) > 0 {
			a.Name += suffix
		}
		renameFactual(a.Requires, suffix, seen)
	}
}

// buildTags are those of run.build-tags, which golangci-lint puts there when it loads the packages.
func buildTags(string) string { return strings.Join(build.Default.BuildTags, ",") }

// answersFile lies in golangci-lint's cache, or is "" if there is none. A CI job
// that restores only that directory would otherwise have every linter start afresh.
// It is placed and named as an entry is, so that golangci-lint removes it once it falls out of use.
func answersFile(root string) string {
	dir := os.Getenv("GOLANGCI_LINT_CACHE")
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "golangci-lint")
	}
	if dir = filepath.Join(dir, "00"); !filepath.IsAbs(dir) || os.MkdirAll(dir, 0o750) != nil {
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("pgxlint-%x-d", sha256.Sum256([]byte(root))))
}

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
