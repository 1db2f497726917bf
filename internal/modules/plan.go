// Package modules checks several modules in one run, each under its own settings.
package modules

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A Plan says what a run checks.
type Plan struct {
	dir     string // the working directory
	targets []target
	// discovered is set if the targets were found, and not named by patterns.
	discovered bool
}

// A target is the work of one driver run.
type target struct {
	project.Module
	config   driver.Config
	settings analyzers.Settings
	rules    []*analyzers.Rule
}

// Settings returns the settings for the code in a directory.
type Settings func(dir string) (analyzers.Settings, error)

// NewPlan plans to check base's patterns or, if it has none, every module at or below its directory.
func NewPlan(base driver.Config, find Settings) (*Plan, error) {
	p := &Plan{dir: base.Dir, discovered: len(base.Patterns) == 0}
	if !p.discovered {
		p.targets = []target{newTarget(project.Module{Dir: base.Dir}, base, find)}
		return p, p.commonFault()
	}
	base.Patterns = []string{"./..."}
	found := project.Modules(base.Dir)
	for _, m := range found {
		base.NoWorkspace = !m.InWorkspace()
		if t := newTarget(m, base, find); m.Dir == base.Dir || !t.settings.Silences(m.Manifest()) {
			p.targets = append(p.targets, t)
		}
	}
	switch {
	case len(p.targets) > 0:
		return p, p.commonFault()
	case len(found) > 0:
		return nil, errors.New("every module is excluded, so no code would be checked")
	case project.Nearest(base.Dir, "go.mod") == "":
		return nil, fmt.Errorf("no Go module: found none with Go files in %s, above it or below it", base.Dir)
	}
	return nil, fmt.Errorf("found no Go packages in %s or below it", base.Dir)
}

// commonFault returns the fault that all the targets have, as from one settings file, if there is one.
func (p *Plan) commonFault() error {
	first := p.targets[0].Err
	if first == nil || slices.ContainsFunc(p.targets, func(t target) bool { return t.Err == nil || t.Err.Error() != first.Error() }) {
		return nil
	}
	return first
}

// newTarget keeps a fault of the settings in the target's Err, so that it stops no other.
func newTarget(m project.Module, base driver.Config, find Settings) target {
	t := target{Module: m, config: base}
	if m.Err != nil { // its own settings are out of reach too
		t.settings, _ = find(filepath.Dir(m.Dir))
		return t
	}
	if t.settings, t.Err = find(m.Dir); t.Err != nil {
		return t
	}
	if t.rules, t.Err = analyzers.Select(t.settings.Selections...); t.Err != nil {
		return t
	}
	t.config.Dir, t.config.Tags, t.config.Salt = m.Dir, strings.Join(t.settings.Tags, ","), t.settings.Digest()
	t.config.Analyzers, t.Err = analyzers.New(t.settings, analyzers.Host{})
	return t
}

// Rules returns the rules that are on in any module.
func (p *Plan) Rules() []*analyzers.Rule {
	return slices.DeleteFunc(append(analyzers.Rules(), analyzers.Audit), func(rule *analyzers.Rule) bool {
		return !slices.ContainsFunc(p.targets, func(t target) bool { return slices.Contains(t.rules, rule) })
	})
}
