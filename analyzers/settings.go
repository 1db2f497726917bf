package analyzers

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/glob"
)

// Settings say which rules report, and where. The zero value is the default.
// Only Libraries change a fact, so a driver may cache facts across the others.
type Settings struct {
	Selections []Selection // applied in order: the file's, then the command line's
	Exclusions []Exclusion
	Schemas    []Schema
	Libraries  Libraries
	Dir        string   // what the paths are relative to; if empty, the package's module
	Tags       []string // build tags, for a host that loads the packages itself
}

// Digest returns a key for a cache of findings: it differs if the settings do.
func (s Settings) Digest() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", s)))
}

// Silences reports whether the file is excluded from every rule that is on.
func (s Settings) Silences(file string) bool {
	p, err := s.plan()
	return err == nil && !slices.ContainsFunc(p.on, func(r *Rule) bool { return r != Audit && !p.excludes(r, file) })
}

// An Exclusion silences rules in some files.
type Exclusion struct {
	Paths []string // patterns as in .gitignore, without negation
	Rules []string // selectors; if none, every rule
}

// CheckPath reports what is wrong with a pattern for [Exclusion.Paths], if anything.
func CheckPath(pattern string) error {
	_, err := glob.Parse(pattern)
	return err
}

// A plan is settings that have been checked and resolved.
type plan struct {
	on       []*Rule
	excluded map[*Rule][]glob.Pattern
	schemas  []plannedSchema
	dir      string
}

func (s Settings) plan() (*plan, error) {
	on, err := Select(s.Selections...)
	if err != nil {
		return nil, err
	}
	p := &plan{on: on, excluded: map[*Rule][]glob.Pattern{}, dir: s.Dir}
	for _, exclusion := range s.Exclusions {
		rules := on
		if len(exclusion.Rules) > 0 {
			if rules, err = Lookup(exclusion.Rules...); err != nil {
				return nil, err
			}
		}
		patterns, err := parsePaths(exclusion.Paths)
		if err != nil {
			return nil, fmt.Errorf("exclusion: %w", err)
		}
		for _, r := range rules {
			p.excluded[r] = append(p.excluded[r], patterns...)
		}
	}
	p.schemas, err = planSchemas(s.Schemas)
	return p, err
}

func parsePaths(paths []string) (patterns []glob.Pattern, err error) {
	patterns = make([]glob.Pattern, len(paths))
	for i, path := range paths {
		if patterns[i], err = glob.Parse(path); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}

// forPackage returns a plan whose paths start at a package's module, unless the settings have a directory.
func (p plan) forPackage(pass *analysis.Pass) *plan {
	if p.dir == "" && pass.Module != nil {
		p.dir = pass.Module.Dir
	}
	return &p
}

func (p *plan) excludes(r *Rule, file string) bool { return p.covers(p.excluded[r], file) }

func (p *plan) covers(patterns []glob.Pattern, file string) bool {
	if len(patterns) == 0 {
		return false
	}
	relative, err := filepath.Rel(resolve(p.dir), resolve(filepath.Dir(file)))
	name := filepath.ToSlash(filepath.Join(relative, filepath.Base(file)))
	return err == nil && slices.ContainsFunc(patterns, func(pattern glob.Pattern) bool { return pattern.Covers(name) })
}

// resolve lets the settings and the code be reached through different symbolic links.
func resolve(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}
