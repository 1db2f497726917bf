// Package modules checks several modules in one run, each under its own settings.
package modules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A Plan says what a run checks.
type Plan struct {
	dir     string        // the working directory
	base    driver.Config // what all targets share, with the user's patterns
	targets []target
}

// A target is the work of one driver run.
type target struct {
	project.Module // without a Root if the go command resolves the user's patterns
	config         driver.Config
	settings       analyzers.Settings
	rules          []*analyzers.Rule
}

// isFound reports whether the plan chose the module, and not the go command.
func (t target) isFound() bool { return t.Root != "" }

// Settings returns the settings for the code in a directory.
type Settings func(dir string) (analyzers.Settings, error)

// NewPlan plans to check base's patterns or, if it has none, every module at or below its directory.
func NewPlan(base driver.Config, find Settings) (*Plan, error) {
	p := &Plan{dir: base.Dir, base: base}
	if len(base.Patterns) > 0 {
		p.addNamed(base, find)
	} else if err := p.addAll(base, find); err != nil {
		return nil, err
	}
	return p, p.commonFault()
}

// addNamed gives each Go file of another module to that module, and the other patterns to the working directory.
func (p *Plan) addNamed(base driver.Config, find Settings) {
	var own []string
	home, files := project.Nearest(p.dir, "go.mod"), map[project.Module][]string{}
	for _, pattern := range base.Patterns {
		path := project.Absolute(p.dir, pattern)
		if m, ok := project.Owner(path); ok && m.Root != home && project.NamesFile(p.dir, pattern) {
			files[m] = append(files[m], path)
		} else {
			own = append(own, pattern)
		}
	}
	if base.Patterns = own; len(own) > 0 {
		p.targets = append(p.targets, newTarget(project.Module{Dir: p.dir}, base, find))
	}
	for _, m := range slices.SortedFunc(maps.Keys(files), project.Module.Compare) {
		base.Patterns = files[m]
		p.add(m, base, find)
	}
}

// addAll adds every module at or below the working directory.
func (p *Plan) addAll(base driver.Config, find Settings) error {
	base.Patterns = []string{"./..."}
	found := project.Modules(p.dir)
	for _, m := range found {
		p.add(m, base, find)
	}
	switch {
	case len(p.targets) > 0:
		return nil
	case len(found) > 0:
		return errors.New("every module is excluded, so no code would be checked")
	case project.Nearest(p.dir, "go.mod") == "":
		return fmt.Errorf("no Go module: found none with Go files in %s, above it or below it", p.dir)
	}
	return fmt.Errorf("found no Go packages in %s or below it", p.dir)
}

// add passes over a module that is excluded, unless it is the working directory's.
func (p *Plan) add(m project.Module, base driver.Config, find Settings) {
	base.NoWorkspace = !m.InWorkspace()
	if t := newTarget(m, base, find); m.Dir == p.dir || !t.settings.Silences(m.Manifest()) {
		p.targets = append(p.targets, t)
	}
}

// commonFault returns the fault that all the targets have, as from one settings file, if there is one.
func (p *Plan) commonFault() error {
	if len(p.targets) == 0 {
		return nil
	}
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
	// These two apply to the result, so that the cache outlasts them and the baseline meets every finding.
	analysed := t.settings
	analysed.Baseline, analysed.FailOn = "", ""
	t.config.Dir, t.config.Tags, t.config.Salt = m.Dir, strings.Join(t.settings.Tags, ","), saltOf(analysed, m.Dir)
	t.config.Libraries = t.settings.LibrariesOf(cmp.Or(project.Nearest(m.Dir, "go.mod"), m.Dir))
	t.config.Analyzers, t.Err = analyzers.New(analysed, analyzers.Host{Also: base.Analyzers})
	return t
}

// saltOf stands for the settings of the code in dir, in any copy of its checkout that they treat alike.
func saltOf(settings analyzers.Settings, dir string) string {
	checkout := project.CheckoutOf(dir)
	if settings.Dir != "" && !project.Within(string(checkout), settings.Dir) { // their paths then hold its name
		return settings.Digest() + string(checkout)
	}
	return settings.PortableDigest() + checkout.Portable(settings.Dir)
}

// Rules returns the rules that are on in any module.
func (p *Plan) Rules() []*analyzers.Rule {
	return slices.DeleteFunc(append(analyzers.Rules(), analyzers.Audit), func(rule *analyzers.Rule) bool {
		return !slices.ContainsFunc(p.targets, func(t target) bool { return slices.Contains(t.rules, rule) })
	})
}

// targetOf returns the target whose settings hold for a file: that of its module, or else that of the user's patterns.
func (p *Plan) targetOf(file string) target {
	root := project.Nearest(filepath.Dir(file), "go.mod")
	return p.targets[max(slices.IndexFunc(p.targets, func(t target) bool { return t.Root == root }), 0)]
}

// Fails reports whether a finding fails the run.
func (p *Plan) Fails(f finding.Finding) bool {
	t := p.targetOf(f.Span.File)
	r := t.rule(f.Rule)
	return r == nil || t.settings.FailOn.Covers(r)
}

// rule returns nil for one that is off.
func (t target) rule(name string) *analyzers.Rule {
	if i := slices.IndexFunc(t.rules, func(r *analyzers.Rule) bool { return r.Name == name }); i >= 0 {
		return t.rules[i]
	}
	return nil
}
