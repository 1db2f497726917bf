package analyzers

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/glob"
	"github.com/pgxlint/pgxlint/internal/project"
)

// Settings say which rules report, and where. The zero value is the default.
// Only Libraries change a fact, so a driver may cache facts across the others.
type Settings struct {
	Selections []Selection // applied in order: the file's, then the command line's
	Exclusions []Exclusion
	Schemas    []Schema
	Libraries  Libraries
	Baseline   string // the file of the findings that are not to be reported, if any; Dir does not apply to it
	FailOn     FailOn
	Dir        string   // what the paths are relative to; if empty, the package's module
	Tags       []string // build tags, for a host that loads the packages itself
}

// FailOn says which findings fail a run. The zero value is [FailOnAll].
type FailOn string

// The values of [FailOn].
const (
	FailOnAll FailOn = "all"
	FailOnBug FailOn = "bug"
)

// Covers reports whether the findings of a rule fail a run.
func (f FailOn) Covers(r *Rule) bool { return f != FailOnBug || r.Group == Bug }

// Digest returns a key for a cache of findings: it differs if the settings do, or the content of their baseline.
func (s Settings) Digest() string {
	text := fmt.Appendf(nil, "%#v", s)
	if s.Baseline != "" {
		content, err := os.ReadFile(s.Baseline)
		text = append(fmt.Append(text, err), content...)
	}
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// PortableDigest leaves out where the settings lie, for a cache that knows the code's place below them.
func (s Settings) PortableDigest() string {
	s.Dir, s.Libraries = "", slices.Clone(s.Libraries)
	for i := range s.Libraries {
		s.Libraries[i].Where = filepath.Base(s.Libraries[i].Where)
	}
	return s.Digest()
}

// Excludes reports whether the file is excluded from a rule.
func (s Settings) Excludes(r *Rule, file string) bool {
	p, err := s.plan()
	return err == nil && p.excludes(r, file)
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
	failOn   FailOn
	accepted *baseline.Accepted // nil if there is none
}

// planIn also reads the baseline, for the code in a directory.
func (s Settings) planIn(dir string) (*plan, error) {
	p, err := s.plan()
	if err != nil || s.Baseline == "" {
		return p, err
	}
	if dir, err = filepath.Abs(dir); err == nil {
		p.accepted, err = baseline.Read(s.Baseline, dir)
	}
	return p, err
}

func (s Settings) plan() (*plan, error) {
	on, err := Select(s.Selections...)
	if err != nil {
		return nil, err
	}
	p := &plan{on: on, excluded: map[*Rule][]glob.Pattern{}, dir: s.Dir, failOn: s.FailOn}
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

// forModule returns a plan whose paths start at a module's root, unless the settings have a directory.
func (p plan) forModule(root string) *plan {
	p.dir = cmp.Or(p.dir, root)
	return &p
}

func (p *plan) excludes(r *Rule, file string) bool { return p.covers(p.excluded[r], file) }

func (p *plan) covers(patterns []glob.Pattern, file string) bool {
	if len(patterns) == 0 {
		return false
	}
	relative, err := filepath.Rel(project.Resolve(p.dir), project.Resolve(filepath.Dir(file))) // each may be reached through its own links
	name := filepath.ToSlash(filepath.Join(relative, filepath.Base(file)))
	return err == nil && slices.ContainsFunc(patterns, func(pattern glob.Pattern) bool { return pattern.Covers(name) })
}
