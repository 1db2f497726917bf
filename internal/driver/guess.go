package driver

import (
	"errors"
	"fmt"
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/internal/driver/cgo"
)

// A cgoAnswer is what cgo said of a package whose API could not be left to a guess at C.
type cgoAnswer struct {
	gotypes []byte
	err     error
}

// replaceGuesses runs cgo for each package whose guessed API may have caused a type error
// in another. It reports whether that told anything new, so that the run must be repeated.
func (r *run) replaceGuesses() (learned bool) {
	finder := guessFinder{r, map[*unit][]*unit{}}
	for _, u := range r.units {
		failure := u.typeFailure()
		if failure == nil {
			continue
		}
		var unanswered error
		for _, guessed := range finder.seenThrough(u, func(path string) bool { return r.graph.Uses(u.Package, path) }) {
			answer, asked := r.cgoAnswers[guessed.Package]
			if !asked {
				answer.gotypes, answer.err = r.graph.CgoTypes(r.ctx, guessed.Package)
				r.cgoAnswers[guessed.Package], learned = answer, learned || answer.err == nil
			}
			if answer.err != nil {
				unanswered = fmt.Errorf("%w (or the code is right, and %s needs cgo to tell the types of C: %w)", *failure, guessed.Path, answer.err)
			}
		}
		if unanswered != nil {
			*failure = unanswered
		}
	}
	return learned
}

// typeFailure returns where the unit keeps an error in its own types, or nil if it has none.
func (u *unit) typeFailure() *error {
	if _, ok := errors.AsType[types.Error](u.outcome().err); ok {
		return &u.outcome().err
	}
	if _, indirect := errors.AsType[importError](u.outlineErr); u.outlineErr != nil && !indirect {
		return &u.outlineErr
	}
	return nil
}

// A guessFinder follows C's names through the APIs of packages. Most users of
// cgo keep them out of theirs, and then a type error costs no C compiler.
type guessFinder struct {
	*run
	shown map[*unit][]*unit
}

// seenThrough returns the packages whose C shows through some of u's imports.
func (f guessFinder) seenThrough(u *unit, counts func(path string) bool) (found []*unit) {
	for i, imported := range u.imports {
		if theirs := f.shownBy(imported); len(theirs) > 0 && counts(u.Imports[i].Path) {
			for _, guessed := range theirs {
				if !slices.Contains(found, guessed) {
					found = append(found, guessed)
				}
			}
		}
	}
	return found
}

// shownBy returns the packages whose C shows in u's API.
func (f guessFinder) shownBy(u *unit) []*unit {
	found, known := f.shown[u]
	if known {
		return found
	}
	if u.Cgo || slices.ContainsFunc(u.imports, func(imported *unit) bool { return len(f.shownBy(imported)) > 0 }) {
		if api, needs, err := f.outline(u); err == nil {
			found = f.seenThrough(u, func(path string) bool { return slices.Contains(needs, path) })
			if cgo.Rewrite(api.Files).Len() > 0 {
				found = append(found, u)
			}
		}
	}
	f.shown[u] = found
	return found
}
