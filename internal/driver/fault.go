package driver

import (
	"fmt"
	"slices"
	"strings"
)

// faults returns what the go command holds against packages. Those that are missing from one repository count as one.
func (r *run) faults() (problems []Problem) {
	first, more := map[string]int{}, map[int]int{} // by repository; by problem
	for _, u := range r.units {
		if u.Fault == "" {
			continue
		}
		if place, ok := r.ungenerated(u); ok {
			problems = append(problems, u.problem(place+"this package has no Go files"+generateHint))
			continue
		}
		if u.Dir == "" {
			elements := strings.Split(u.Path, "/")
			repository := strings.Join(elements[:min(3, len(elements))], "/")
			if i, seen := first[repository]; seen {
				more[i]++
				continue
			}
			first[repository] = len(problems)
		}
		problems = append(problems, u.problem(u.Fault))
	}
	for i, n := range more {
		problems[i].Cause += fmt.Sprintf(" (and %d more from the same repository)", n)
	}
	return problems
}

// ungenerated recognises a package of the user's own that is not there, for which
// the go command advises "go get". It returns the place of the import.
func (r *run) ungenerated(u *unit) (place string, ok bool) {
	place, _, ok = strings.Cut(u.Fault, "no required module provides package ")
	if !ok {
		place, _, ok = strings.Cut(u.Fault, "package "+u.Path+" is not in std") // as in a module whose path has no dot
	}
	return place, ok && slices.ContainsFunc(r.units, func(own *unit) bool { return own.isOwn() && strings.HasPrefix(u.Path, own.Module.Path+"/") })
}
