// Package fix applies the findings' fixes, and proves each before it is written.
package fix

import (
	"errors"
	"maps"
	"slices"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/finding"
)

// maxRounds bounds fixes that would undo one another for ever.
const maxRounds = 50

// Analyse checks the code with the contents of some files replaced.
type Analyse func(overlay map[string][]byte) (*driver.Result, error)

// An Outcome is the code with every good fix applied, in memory.
type Outcome struct {
	Changes []Change       // sorted by path
	Fixed   int            // how many fixes they hold
	Left    *driver.Result // what is still wrong after them
}

// A state is a version of the code, with its analysis.
type state struct {
	overlay map[string][]byte
	result  *driver.Result
}

// Plan applies the fixes of first, then those of what is found next, until none
// is left that works. Fixes that overlap wait for a later round.
func Plan(first *driver.Result, analyse Analyse) (*Outcome, error) {
	original := map[string][]byte{}
	now, fixed := state{overlay: map[string][]byte{}, result: first}, 0
	for range maxRounds {
		candidates := compatible(now.result.Findings)
		for _, f := range candidates {
			if err := remember(original, f.Span.File, now.result); err != nil {
				return nil, err
			}
		}
		r := round{base: now, best: now, original: original, analyse: analyse}
		if err := r.accept(candidates); err != nil {
			return nil, err
		}
		if len(r.accepted) == 0 {
			return &Outcome{Changes: changes(original, now.overlay), Fixed: fixed, Left: withoutFixes(now.result)}, nil
		}
		now, fixed = r.best, fixed+len(r.accepted)
	}
	return nil, errors.New("the fixes do not settle, so no file was changed")
}

// remember keeps a file as it was first analysed, and makes sure that it is still so.
func remember(original map[string][]byte, path string, analysed *driver.Result) error {
	if _, ok := original[path]; ok {
		return nil
	}
	original[path] = analysed.Contents[path]
	return checkUnchanged(path, original[path])
}

// withoutFixes drops the fixes that were tried and failed, so that none is promised.
func withoutFixes(result *driver.Result) *driver.Result {
	for i := range result.Findings {
		result.Findings[i].Fix = nil
	}
	return result
}

// A round applies fixes that all refer to one state of the code.
type round struct {
	base, best state
	accepted   []finding.Finding
	original   map[string][]byte
	analyse    Analyse
}

// accept takes all the candidates that work, finding the others by halving.
func (r *round) accept(candidates []finding.Finding) error {
	if len(candidates) == 0 {
		return nil
	}
	trial := slices.Concat(r.accepted, candidates)
	next, err := r.try(trial)
	switch {
	case err != nil:
		return err
	case improves(r.base.result, next.result, trial):
		r.best, r.accepted = next, trial
		return nil
	case len(candidates) == 1:
		return nil
	}
	half := len(candidates) / 2
	if err := r.accept(candidates[:half]); err != nil {
		return err
	}
	return r.accept(candidates[half:])
}

func (r *round) try(fixes []finding.Finding) (state, error) {
	edits := map[string][]finding.Edit{}
	for _, f := range fixes {
		edits[f.Span.File] = append(edits[f.Span.File], f.Fix.Edits...)
	}
	overlay := maps.Clone(r.base.overlay)
	for path := range edits {
		content, ok := overlay[path]
		if !ok {
			content = r.original[path]
		}
		overlay[path] = tidy(content, apply(content, edits[path]))
	}
	result, err := r.analyse(overlay)
	return state{overlay, result}, err
}

// improves reports whether the fixes removed their findings and broke no package.
func improves(before, after *driver.Result, fixes []finding.Finding) bool {
	if len(after.IllTyped) > len(before.IllTyped) || slices.ContainsFunc(after.Problems, func(p driver.Problem) bool { return !slices.Contains(before.Problems, p) }) {
		return false
	}
	had, has := tally(before.Findings), tally(after.Findings)
	for kind := range tally(fixes) {
		if has[kind] >= had[kind] {
			return false
		}
	}
	return true
}

type ruleInFile struct{ rule, file string }

func tally(findings []finding.Finding) map[ruleInFile]int {
	counts := map[ruleInFile]int{}
	for _, f := range findings {
		counts[ruleInFile{f.Rule, f.Span.File}]++
	}
	return counts
}
