package driver

import (
	"fmt"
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
		if u.outcome().Diagnosis.Cause == nil && u.outlineErr == nil {
			continue
		}
		var doubt string
		for _, guessed := range finder.seenThrough(u, func(path string) bool { return r.graph.Uses(u.Package, path) }) {
			answer, asked := r.cgoAnswers[guessed.Package]
			if !asked {
				answer.gotypes, answer.err = r.graph.CgoTypes(r.ctx, guessed.Package)
				r.cgoAnswers[guessed.Package], learned = answer, learned || answer.err == nil
			}
			if answer.err != nil {
				doubt = needsCgo(guessed, answer.err)
			}
		}
		if cause := u.outcome().Diagnosis.Cause; cause != nil {
			cause.Cause += doubt
		} else {
			u.outlineErr = fmt.Errorf("%w%s", u.outlineErr, doubt)
		}
	}
	return learned
}

// needsCgo ends the message of an error that may be the fault of a guess.
func needsCgo(guessed *unit, failure error) string {
	return fmt.Sprintf(" (or the code is right, and %s needs cgo to tell the types of C: %v)", guessed.Path, failure)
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
		api, _ := f.wholeOutline(u, u.outcome().Diagnosis.BadSyntax) // what cannot be read shows no C
		found = f.seenThrough(u, func(path string) bool { return slices.Contains(api.Imports, path) })
		if files, err := f.parseOutline(u, api); err == nil && cgo.Rewrite(files).Len() > 0 {
			found = append(found, u)
		}
	}
	f.shown[u] = found
	return found
}
